"""The numbers of a .mpy file: seven bits a byte, highest first, the top bit set on all but one."""

from io import BytesIO


def read_groups(stream: BytesIO) -> bytes:
    groups = stream.read(1)
    while groups[-1] & 0x80:
        groups += bytes([stream.read(1)[0]])
    return groups


def read_number(stream: BytesIO, signed: bool = False) -> int:
    groups = read_groups(stream)
    value = -1 if signed and groups[0] & 0x40 else 0
    for group in groups:
        value = value << 7 | group & 0x7F
    return value


def number_bytes(value: int, signed: bool = False) -> bytes:
    bits = (~value if value < 0 else value).bit_length() + signed
    higher = range(7 * ((bits - 1) // 7), 0, -7)
    return bytes([value >> shift & 0x7F | 0x80 for shift in higher] + [value & 0x7F])
