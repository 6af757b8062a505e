"""Follows a shaker's throws: none may be thrown again, thrown out, changed or counted twice."""

from dataclasses import dataclass

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.findings import Wrong, Wrongs
from host_tools.journal.events import dice_of, kind_of
from host_tools.journal.wording import dice_in_words

_COUNTS = (commands.ROLL, commands.SHAKE)
_THROWS_OUT = (commands.NO_ROLL, commands.DRAW, commands.MISDEAL)
_ENDS = (*_COUNTS, *_THROWS_OUT, commands.VOID)


@dataclass
class _Throw:
    record: int
    reading: list[int] | None = None  # sorted, and empty if the dice head refused
    needs_key: str = ""  # why it may not be thrown out without
    disputed: bool = False

    def __str__(self) -> str:
        return f"the throw of record {self.record}"


@dataclass
class Throws:
    open: _Throw | None = None
    counted: _Throw | None = None  # until betting closes for another

    def take(self, number: int, record: Record, key_is_off: bool) -> list[Wrong]:
        throw, kind = self.open, record.kind
        if kind in _ENDS:
            self.open = None
        if kind in (commands.CLOSE, *_THROWS_OUT, commands.VOID):
            self.counted = None
        elif throw and kind in _COUNTS and record.version > 1:
            self.counted = throw
        if kind == commands.CLOSE and record.source == commands.SHAKER:
            self.open = _Throw(number)
            return [(f"{throw} counted or called off", "a second throw")] if throw else []
        if throw:
            return list(_within(throw, record, key_is_off))
        is_read = kind in _COUNTS and record.source == commands.DICE_HEAD
        if is_read or kind in (commands.READING, commands.DISAGREEMENT):
            return [("a throw begun by the shaker", f"`{kind_of(record)}` outside any throw")]
        if kind == commands.ROLL and self.counted:
            return [(f"{self.counted} counted once", "another `roll`, with no `close` since")]
        return []


@dataclass
class FirstDie:
    """Once one die has been keyed, part of the result is known."""

    keyed_at: int | None = None

    def take(self, number: int, record: Record) -> Wrongs:
        if record.kind == commands.FIRST_DIE:
            self.keyed_at = number
        elif record.kind in (commands.CANCEL, commands.CLOSE, *_ENDS):
            self.keyed_at = None
        elif record.kind == commands.BET and self.keyed_at:
            yield f"no bet after the die of record {self.keyed_at}", "`bet` accepted"


def _within(throw: _Throw, record: Record, key_is_off: bool) -> Wrongs:
    if record.kind == commands.BOOT:
        throw.needs_key = throw.needs_key or "was cut by a restart"
    elif record.kind == commands.READING:
        if throw.reading is not None:
            yield f"one reading of {throw}", "a second reading"
        refusal = record.refusal
        throw.reading = [] if refusal else sorted(record.faces())
        if not refusal or record.version > 1:
            throw.needs_key = "was refused by the dice head" if refusal else "was read"
    elif record.kind == commands.DISAGREEMENT:
        throw.disputed = True
        faces = sorted(record.faces())
        if faces != throw.reading:
            yield _as_read(throw), f"a disagreement with {dice_in_words(faces)}"
    elif record.kind in _COUNTS:
        yield from _check_count(throw, record)
    elif record.kind in _THROWS_OUT and key_is_off and throw.needs_key:
        expected = f"the supervisor's key on, as {throw} {throw.needs_key}"
        yield expected, f"`{kind_of(record)}` with the key off"


def _check_count(throw: _Throw, record: Record) -> Wrongs:
    if throw.reading in (None, sorted(dice_of(record))):
        return
    dice = dice_in_words(dice_of(record))
    if record.source == commands.DICE_HEAD:
        yield _as_read(throw), f"{dice} from the dice head"
    elif throw.reading and not throw.disputed:
        yield f"{_as_read(throw)}, or a disagreement on record", f"{dice} keyed"


def _as_read(throw: _Throw) -> str:
    if throw.reading:
        return f"{dice_in_words(throw.reading)}, as {throw} was read"
    return f"keyed dice, as no faces were read for {throw}"
