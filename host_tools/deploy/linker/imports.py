"""Finds a module's `from m import a, b` statements, and edits them."""

from collections.abc import Iterator
from dataclasses import dataclass

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.model import Function, Instruction, Module, Name


@dataclass(frozen=True)
class FromImport:
    """Its code: the level, each name, a tuple of them, the import, each name's binding, a pop."""

    source: Name
    span: slice
    # The name that each one has here: the name that it has there.
    bindings: dict[Name, Name]


def from_imports(body: Function) -> Iterator[FromImport]:
    """Those of a module's body, the last first, so that each can be edited as it comes."""
    code = body.code
    for at in reversed(range(1, len(code))):
        if (code[at - 1].opcode, code[at].opcode) == (opcodes.BUILD_TUPLE, opcodes.IMPORT_NAME):
            count = code[at - 1].number
            pop = at + 1 + 2 * count
            bindings = {code[i + 1].name: code[i].name for i in range(at + 1, pop, 2)}
            yield FromImport(code[at].name, slice(at - count - 2, pop + 1), bindings)


def import_code(source: Name, bindings: dict[Name, Name], line: int) -> list[Instruction]:
    if not bindings:
        return []
    code = [Instruction(opcodes.LOAD_INTEGER, line)]
    code += [Instruction(opcodes.LOAD_STRING, line, there) for there in bindings.values()]
    code.append(Instruction(opcodes.BUILD_TUPLE, line, number=len(bindings)))
    code.append(Instruction(opcodes.IMPORT_NAME, line, source))
    for here, there in bindings.items():
        code.append(Instruction(opcodes.IMPORT_FROM, line, there))
        code.append(Instruction(opcodes.STORE_NAME, line, here))
    return [*code, Instruction(opcodes.POP, line)]


def imported_names(module: Module) -> dict[Name, tuple[str, Name]]:
    """For each name that a from-import binds: the module that it comes from, and its name there."""
    return {
        here: (str(statement.source), there)
        for statement in from_imports(module.body)
        for here, there in statement.bindings.items()
    }
