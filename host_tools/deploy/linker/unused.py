"""Drops what no code reads: inlined constants, imports that only annotate, classes' labels."""

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.constants import defined_constants
from host_tools.deploy.linker.imports import from_imports, import_code
from host_tools.deploy.linker.model import (
    Function,
    Instruction,
    Name,
    Program,
    names_used,
)

# __module__ and __qualname__, which the compiler gives every class.
_CLASS_LABELS: set[Name] = {22, 26}


def drop_unused(program: Program) -> None:
    """Importing a firmware module only defines things, so one that nobody reads need not load."""
    for name, read in _names_read(program).items():
        _drop_imports(program[name].body, read)
    constants = defined_constants(program)
    for name, read in _names_read(program).items():
        _drop_stores(program[name].body, set(constants[name]) - read)
    labels = _CLASS_LABELS - names_used(program.values(), opcodes.LOAD_ATTR)
    for module in program.values():
        for class_body in module.body.children:
            _drop_stores(class_body, labels)


def _names_read(program: Program) -> dict[str, set[Name]]:
    """For each module. Whose attribute is read is not known, so it counts for all of them."""
    attributes = names_used(program.values(), opcodes.LOAD_ATTR, opcodes.LOAD_METHOD)
    read = {
        name: attributes | names_used([module], opcodes.LOAD_NAME, opcodes.LOAD_GLOBAL)
        for name, module in program.items()
    }
    for module in program.values():
        source: Name = ""
        for each in module.instructions():
            if each.opcode == opcodes.IMPORT_NAME:
                source = each.name
            elif each.opcode == opcodes.IMPORT_FROM and source in read:
                read[str(source)].add(each.name)
    return read


def _drop_imports(body: Function, read: set[Name]) -> None:
    for statement in from_imports(body):
        kept = {here: there for here, there in statement.bindings.items() if here in read}
        line = body.code[statement.span.start].line
        body.code[statement.span] = import_code(statement.source, kept, line)


def _drop_stores(body: Function, unused: set[Name]) -> None:
    """Each of these is set by one instruction that loads a value, and one that stores it."""
    code: list[Instruction] = []
    for each in body.code:
        if each.opcode == opcodes.STORE_NAME and each.name in unused:
            code.pop()
        else:
            code.append(each)
    body.code = code
