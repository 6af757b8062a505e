"""Puts a .mpy file together."""

from itertools import accumulate

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.line_table import write_lines
from host_tools.deploy.linker.model import Function, Instruction, Module, Name
from host_tools.deploy.linker.numbers import number_bytes


def write_module(module: Module) -> bytes:
    counts = number_bytes(len(module.names)) + number_bytes(len(module.constants))
    tables = b"".join([*map(_name, module.names), *module.constants])
    return module.header + counts + tables + _function(module.body, module)


def _name(name: Name) -> bytes:
    if isinstance(name, int):
        return number_bytes(2 * name + 1)
    return number_bytes(2 * len(name.encode())) + name.encode() + b"\0"


def _function(function: Function, module: Module) -> bytes:
    pieces = _assemble(function.code, module)
    named = [function.name, *function.arguments]
    info = b"".join(number_bytes(module.names.index(name)) for name in named)
    info += write_lines(zip(_offsets(pieces), (each.line for each in function.code), strict=False))
    sizes = _section_sizes(len(info), len(function.cells))
    block = function.signature + sizes + info + function.cells + b"".join(pieces)
    if not function.children:
        return number_bytes(8 * len(block)) + block
    children = b"".join(_function(child, module) for child in function.children)
    return (
        number_bytes(8 * len(block) + 4) + block + number_bytes(len(function.children)) + children
    )


def _section_sizes(info: int, cells: int) -> bytes:
    group = (info & 0x3F) << 1 | cells & 1
    if info >> 6 or cells >> 1:
        return bytes([group | 0x80]) + _section_sizes(info >> 6, cells >> 1)
    return bytes([group])


def _assemble(code: list[Instruction], module: Module) -> list[bytes]:
    """Jumps start long. Each one that shortens may let others, so this repeats until none does."""
    pieces = [_instruction(each, module) for each in code]
    labels = {each.number: at for at, each in enumerate(code) if each.opcode == opcodes.LABEL}
    while True:
        offsets = _offsets(pieces)
        for at, each in enumerate(code):
            if each.opcode in opcodes.TAKES_JUMP:
                pieces[at] = _jump(each, offsets[labels[each.number]] - offsets[at])
        if _offsets(pieces) == offsets:
            return pieces


def _offsets(pieces: list[bytes]) -> list[int]:
    return list(accumulate(map(len, pieces), initial=0))


def _instruction(instruction: Instruction, module: Module) -> bytes:
    opcode, number = instruction.opcode, instruction.number
    if opcode == opcodes.LABEL:
        return b""
    if opcode == opcodes.LOAD_INTEGER and opcodes.LOAD_ZERO + number in opcodes.LOAD_SMALL_INTEGER:
        return bytes([opcodes.LOAD_ZERO + number])
    operand = b""
    if opcode in opcodes.TAKES_NAME:
        operand = number_bytes(module.names.index(instruction.name))
    elif opcode == opcodes.LOAD_OBJECT:
        operand = number_bytes(module.constants.index(instruction.constant))
    elif opcode in opcodes.TAKES_NUMBER:
        operand = number_bytes(number, signed=opcode == opcodes.LOAD_INTEGER)
    elif opcode in opcodes.TAKES_JUMP:
        operand = bytes(2)
    return bytes([opcode]) + operand + instruction.last_byte


def _jump(instruction: Instruction, from_opcode: int) -> bytes:
    """A jump counts from the end of its own operand."""
    signed = instruction.opcode <= opcodes.LAST_SIGNED_JUMP
    near = from_opcode - 2 + (0x40 if signed else 0)
    far = from_opcode - 3 + (0x4000 if signed else 0)
    operand = [near] if 0 <= near < 0x80 else [far & 0x7F | 0x80, far >> 7]
    return bytes([instruction.opcode, *operand]) + instruction.last_byte
