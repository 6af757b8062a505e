"""Takes a .mpy file apart. MicroPython's py/persistentcode.c and py/bc.h give the layout."""

from io import BytesIO

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.line_table import read_lines
from host_tools.deploy.linker.model import Function, Instruction, LinkError, Module, Name
from host_tools.deploy.linker.numbers import read_groups, read_number

MPY_VERSION = 6

# Types of constant. Those before the first are None, False and the like, and have no length.
STRING = 5
_BYTES = 6
_TUPLE = 10


def read_module(content: bytes) -> Module:
    stream = BytesIO(content)
    header = stream.read(4)
    if header[:3] != bytes([ord("M"), MPY_VERSION, 0]):
        raise LinkError(f"this is not plain bytecode of .mpy version {MPY_VERSION}")
    name_count, constant_count = read_number(stream), read_number(stream)
    names = [_name(stream) for _ in range(name_count)]
    constants = [_constant(stream) for _ in range(constant_count)]
    return Module(header, names, constants, _function(stream, names, constants))


def _name(stream: BytesIO) -> Name:
    size, is_built_in = divmod(read_number(stream), 2)
    return size if is_built_in else stream.read(size + 1)[:-1].decode()


def _constant(stream: BytesIO) -> bytes:
    start = stream.tell()
    read_strings(stream)
    return stream.getvalue()[start : stream.tell()]


def read_strings(stream: BytesIO) -> list[bytes]:
    """Read one constant, and return the strings that it holds."""
    kind = stream.read(1)[0]
    if kind == _TUPLE:
        return [text for _ in range(read_number(stream)) for text in read_strings(stream)]
    if kind < STRING:
        return []
    content = stream.read(read_number(stream) + (kind in (STRING, _BYTES)))
    return [content[:-1]] if kind == STRING else []


def _function(stream: BytesIO, names: list[Name], constants: list[bytes]) -> Function:
    size, flags = divmod(read_number(stream), 8)
    block = BytesIO(stream.read(size))
    signature = read_groups(block)
    info_bytes, cell_count = _section_sizes(read_groups(block))
    info = BytesIO(block.read(info_bytes))
    name, *arguments = (names[read_number(info)] for _ in range(1 + _argument_count(signature)))
    cells = block.read(cell_count)
    code = _code(block.read(), read_lines(info.read()), names, constants)
    child_count = read_number(stream) if flags & 4 else 0
    children = [_function(stream, names, constants) for _ in range(child_count)]
    return Function(name, signature, arguments, cells, code, children)


def _argument_count(signature: bytes) -> int:
    """Its bits are xSSSSEAA, then xFSSKAED: A counts positional arguments, and K keyword-only."""
    count = signature[0] & 3
    for place, group in enumerate(signature[1:]):
        count += ((group & 4) + (group >> 3 & 1)) << place
    return count


def _section_sizes(groups: bytes) -> tuple[int, int]:
    """Each byte is xIIIIIIC, lowest first."""
    info = sum((group >> 1 & 0x3F) << 6 * place for place, group in enumerate(groups))
    return info, sum((group & 1) << place for place, group in enumerate(groups))


def _code(
    code: bytes, lines: dict[int, int], names: list[Name], constants: list[bytes]
) -> list[Instruction]:
    stream = BytesIO(code)
    found = {}
    while (offset := stream.tell()) < len(code):
        line = max((line for start, line in lines.items() if start <= offset), default=1)
        found[offset] = _instruction(stream, line, names, constants)
    targets = {each.number for each in found.values() if each.opcode in opcodes.TAKES_JUMP}
    labelled = []
    for offset, instruction in found.items():
        if offset in targets:
            labelled.append(Instruction(opcodes.LABEL, instruction.line, number=offset))
        labelled.append(instruction)
    return labelled


def _instruction(
    stream: BytesIO, line: int, names: list[Name], constants: list[bytes]
) -> Instruction:
    opcode = stream.read(1)[0]
    if opcode in opcodes.LOAD_SMALL_INTEGER:
        return Instruction(opcodes.LOAD_INTEGER, line, number=opcode - opcodes.LOAD_ZERO)
    instruction = Instruction(opcode, line)
    if opcode in opcodes.TAKES_NAME:
        instruction.name = names[read_number(stream)]
    elif opcode == opcodes.LOAD_OBJECT:
        instruction.constant = constants[read_number(stream)]
    elif opcode in opcodes.TAKES_NUMBER:
        instruction.number = read_number(stream, signed=opcode == opcodes.LOAD_INTEGER)
    elif opcode in opcodes.TAKES_JUMP:
        instruction.number = _jump_target(stream, signed=opcode <= opcodes.LAST_SIGNED_JUMP)
    if opcode in opcodes.ENDS_WITH_A_BYTE:
        instruction.last_byte = stream.read(1)
    return instruction


def _jump_target(stream: BytesIO, signed: bool) -> int:
    distance, bias = stream.read(1)[0], 0x40
    if distance & 0x80:
        distance, bias = distance & 0x7F | stream.read(1)[0] << 7, 0x4000
    return stream.tell() + distance - (bias if signed else 0)
