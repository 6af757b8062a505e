"""The dice head's messages, written from docs/shaker.md and not with the firmware's code."""

import struct
import zlib

_BODY = struct.Struct(">BIBBBB")


def armed(throw):
    return _line("a", throw, 0, 0, 0, 0)


def answer(throw, *values):
    return _line("r", throw, *values)


def last_question(heard):
    """The type, the throw's number and the first value of the last message in these bytes."""
    type_, throw, value, *_ = _BODY.unpack_from(bytes.fromhex(heard.split()[-1].decode()))
    return chr(type_), throw, value


def _line(type_, throw, *values):
    body = _BODY.pack(ord(type_), throw, *values)
    return b"\n" + (body + struct.pack(">I", zlib.crc32(body))).hex().encode() + b"\n"
