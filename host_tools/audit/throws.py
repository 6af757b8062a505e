"""Follows a shaker's throws: none may be thrown again, thrown out or changed unseen."""

from collections.abc import Iterator
from dataclasses import dataclass

from firmware import commands
from firmware.journal.records import Record
from host_tools.journal.events import faces_in
from host_tools.journal.wording import dice_in_words

_COUNTS = (commands.ROLL, commands.SHAKE)
_THROWS_OUT = (commands.NO_ROLL, commands.DRAW, commands.MISDEAL)

Wrongs = Iterator[tuple[str, str]]  # (expected, found)


@dataclass
class _Throw:
    record: int
    reading: list[int] | None = None  # sorted, and empty if the dice head refused
    restarted: bool = False
    disputed: bool = False

    def __str__(self) -> str:
        return f"the throw of record {self.record}"


class Throws:
    def __init__(self) -> None:
        self._open: _Throw | None = None

    def take(self, number: int, record: Record, key_is_off: bool) -> list[tuple[str, str]]:
        """(expected, found) for each thing that is wrong with the record."""
        throw, kind = self._open, record.kind
        if kind in (*_COUNTS, *_THROWS_OUT, commands.VOID):
            self._open = None
        if kind == commands.CLOSE and record.source == commands.SHAKER:
            self._open = _Throw(number)
            return [(f"{throw} counted or called off", "a second throw")] if throw else []
        if throw:
            return list(_within(throw, record, key_is_off))
        is_read = kind in _COUNTS and record.source == commands.DICE_HEAD
        if is_read or kind in (commands.READING, commands.DISAGREEMENT):
            return [("a throw begun by the shaker", f"`{_name(record)}` outside any throw")]
        return []


def _within(throw: _Throw, record: Record, key_is_off: bool) -> Wrongs:
    if record.kind == commands.BOOT:
        throw.restarted = True
    elif record.kind == commands.READING:
        if throw.reading is not None:
            yield f"one reading of {throw}", "a second reading"
        refusal, *faces = record.fields
        throw.reading = [] if refusal else sorted(faces_in(faces))
    elif record.kind == commands.DISAGREEMENT:
        throw.disputed = True
        faces = sorted(faces_in(record.fields))
        if faces != throw.reading:
            yield _as_read(throw), f"a disagreement with {dice_in_words(faces)}"
    elif record.kind in _COUNTS:
        yield from _check_count(throw, record)
    elif record.kind in _THROWS_OUT and key_is_off and (throw.reading or throw.restarted):
        why = "was read" if throw.reading else "was cut by a restart"
        yield f"the supervisor's key on, as {throw} {why}", f"`{_name(record)}` with the key off"


def _check_count(throw: _Throw, record: Record) -> Wrongs:
    if throw.reading in (None, sorted(record.fields)):
        return
    dice = dice_in_words(record.fields)
    if record.source == commands.DICE_HEAD:
        yield _as_read(throw), f"{dice} from the dice head"
    elif throw.reading and not throw.disputed:
        yield f"{_as_read(throw)}, or a disagreement on record", f"{dice} keyed"


def _as_read(throw: _Throw) -> str:
    if throw.reading:
        return f"{dice_in_words(throw.reading)}, as {throw} was read"
    return f"keyed dice, as no faces were read for {throw}"


def _name(record: Record) -> str:
    return commands.KINDS[record.kind][0]
