"""Does away with names that only the program's own code ever compares."""

from collections.abc import Iterator
from itertools import count, takewhile

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.imports import imported_names
from host_tools.deploy.linker.model import Module, Name, Program, names_used

_ON_AN_OBJECT = (opcodes.LOAD_ATTR, opcodes.LOAD_METHOD, opcodes.STORE_ATTR)


def drop_argument_names(program: Program) -> None:
    """Only a call by keyword needs them, and its keyword is then a string in the program."""
    strings = names_used(program.values(), opcodes.LOAD_STRING)
    for module in program.values():
        placeholder = module.names[0]  # the module's own name, which is in its table anyway
        for function in module.body.walk():
            function.arguments = [
                name if name in strings else placeholder for name in function.arguments
            ]


def share_private_names(program: Program) -> None:
    """Numbers the private attributes. Two get one number only if no object can have both.

    An object's private attributes come from the modules of its class and of that class's bases.
    """
    other_uses = [opcode for opcode in opcodes.TAKES_NAME if opcode not in _ON_AN_OBJECT]
    private = _private(names_used(program.values(), *_ON_AN_OBJECT))
    private -= names_used(program.values(), *other_uses)
    used = {
        name: private & names_used([module], *_ON_AN_OBJECT) for name, module in program.items()
    }
    families = [
        set().union(*(used[member] for member in _with_ancestors(program, name)))
        for name in program
    ]
    numbers: dict[Name, str] = {}
    for name in sorted(private, key=str):
        taken = {numbers.get(other) for family in families if name in family for other in family}
        numbers[name] = next(str(number) for number in count() if str(number) not in taken)
    for module in program.values():
        for each in module.instructions():
            if each.opcode in _ON_AN_OBJECT:
                each.name = numbers.get(each.name, each.name)


def _private(names: set[Name]) -> set[Name]:
    return {name for name in names if str(name).startswith("_") and not str(name).endswith("__")}


def _with_ancestors(program: Program, name: str) -> set[str]:
    imported = imported_names(program[name])
    sources = {imported[base][0] for base in _base_classes(program[name]) if base in imported}
    return {name}.union(*(_with_ancestors(program, source) for source in sources & set(program)))


def _base_classes(module: Module) -> Iterator[Name]:
    """A class statement loads the builder, the body, the name and each base, and then calls."""
    code = module.body.code
    for at, each in enumerate(code):
        if each.opcode == opcodes.LOAD_BUILD_CLASS:
            loads = takewhile(lambda load: load.opcode == opcodes.LOAD_NAME, code[at + 3 :])
            yield from (load.name for load in loads)
