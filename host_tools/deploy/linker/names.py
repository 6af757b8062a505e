"""Does away with names that only the program's own code ever compares."""

from itertools import count

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.imports import imported_names
from host_tools.deploy.linker.model import LinkError, Module, Name, Program, names_used

_ON_AN_OBJECT = (opcodes.LOAD_ATTR, opcodes.LOAD_METHOD, opcodes.STORE_ATTR)


def drop_argument_names(program: Program) -> None:
    """Only a call by keyword needs them, and its keyword is then a string in the program."""
    strings = names_used(program.values(), opcodes.LOAD_STRING)
    for module in program.values():
        for function in module.body.walk():
            function.arguments = [
                name if name in strings else module.names[0] for name in function.arguments
            ]


def share_private_names(program: Program) -> None:
    """Numbers the private attributes. Two get one number only if no object can have both.

    An object's private attributes come from the modules of its class and of that class's bases,
    since ruff forbids touching those of another.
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


def _base_classes(module: Module) -> set[Name]:
    """A class statement loads the builder, the body, the name and each base, and then calls."""
    bases = set()
    for function in module.body.walk():
        code = iter(function.code)
        for each in code:
            if each.opcode != opcodes.LOAD_BUILD_CLASS:
                continue
            _body, name, following = next(code), next(code), next(code)
            while following.opcode == opcodes.LOAD_NAME:
                bases.add(following.name)
                following = next(code)
            if function is not module.body or following.opcode != opcodes.CALL_FUNCTION:
                raise LinkError(f"class {name.name} is nested, or has a base that is no plain name")
    return bases
