"""A compiled module, with its tables and offsets resolved, so that it can be edited."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

# A number stands for one of the names that every build of MicroPython has.
Name = str | int


@dataclass
class Instruction:
    opcode: int
    line: int
    name: Name = ""
    number: int = 0  # for a jump and for a label, which label
    constant: bytes = b""  # as the file stores it
    last_byte: bytes = b""


@dataclass
class Function:
    """Any block of code: the body of a module or of a class is one too."""

    name: Name
    signature: bytes
    arguments: list[Name]
    cells: bytes
    code: list[Instruction]
    children: list["Function"] = field(default_factory=list)

    def walk(self) -> Iterator["Function"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class Module:
    header: bytes
    # The order of the file's two tables. The first name is the one that tracebacks show.
    names: list[Name]
    constants: list[bytes]
    body: Function

    def instructions(self) -> Iterator[Instruction]:
        for function in self.body.walk():
            yield from function.code


# By their dotted names.
Program = dict[str, Module]


class LinkError(Exception):
    """The firmware does something that the linker cannot follow."""


def names_used(modules: Iterable[Module], *opcodes: int) -> set[Name]:
    """The names that any of these opcodes takes."""
    return {
        each.name for module in modules for each in module.instructions() if each.opcode in opcodes
    }
