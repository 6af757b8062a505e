"""JSON in short pieces. A full heap has room for them when it has no gap for the whole text."""

import json

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_CHARACTERS = const(128)
_ITEMS = const(16)


def json_pieces(value: "Any") -> "Iterator[bytes]":
    """A list of bytes stands for one string that is in pieces already."""
    kind = type(value)
    first = type(value[0]) if kind is list and value else None
    if kind is dict:
        opening = "{"
        for name in value:
            yield f"{opening}{json.dumps(name)}:".encode()
            yield from json_pieces(value[name])
            opening = ","
        yield b"}" if value else b"{}"
    elif first is dict:
        opening = "["
        for item in value:
            yield opening.encode()
            yield from json_pieces(item)
            opening = ","
        yield b"]"
    elif first is bytes:
        yield b'"'
        for piece in value:
            yield _inside(piece.decode())
        yield b'"'
    elif kind is str and len(value) > _CHARACTERS:
        yield b'"'
        for at in range(0, len(value), _CHARACTERS):
            yield _inside(value[at : at + _CHARACTERS])
        yield b'"'
    elif first and len(value) > _ITEMS:
        for at in range(0, len(value), _ITEMS):
            yield (b"," if at else b"[") + _inside(value[at : at + _ITEMS])
        yield b"]"
    else:
        yield json.dumps(value, separators=(",", ":")).encode()


def joined(pieces: "Iterator[bytes]") -> list[bytes]:
    """The same text in fewer pieces, which are cheaper to keep and to write."""
    kept = [b""]
    for piece in pieces:
        if len(kept[-1]) < _CHARACTERS:
            kept[-1] += piece
        else:
            kept.append(piece)
    return kept


def _inside(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"))[1:-1].encode()
