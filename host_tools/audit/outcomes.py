"""Holds a record's outcomes against those that the rules give."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from firmware.journal.records import Record
from firmware.outcomes import CREDIT, DECLARED, HELD, SETTLEMENT, TAX, TYPES
from host_tools.audit.places import Place
from host_tools.journal.events import level_of
from host_tools.output.money import dollars
from host_tools.rules import Outcome

Flagged = tuple[Outcome, int]

_FLAG_WORDS = {DECLARED: ", declared", HELD: ", held", TAX: ", tax flag", CREDIT: ", on credits"}


def agree(expected: list[Flagged], record: Record, slots: dict[Place, int], in_order: bool) -> bool:
    """Whether there are no `differences`, which take far longer to work out."""
    rows = [
        (TYPES.index(it.type), slots[it.spot, it.wager], it.level, it.stake, it.returned, flags)
        for it, flags in expected
    ]
    if in_order:
        return rows == record.outcomes
    wins = [row.returned > 0 for row in record.outcomes if row.type == SETTLEMENT]
    return sorted(rows) == sorted(record.outcomes) and wins == sorted(wins)


def differences(
    expected: list[Flagged], found: list[Flagged], seat_by_seat: bool
) -> Iterator[tuple[str, str]]:
    """(expected, found) in words."""
    if expected == found:
        return
    extra = list((Counter(found) - Counter(expected)).elements())
    for missing in (Counter(expected) - Counter(found)).elements():
        wrong = next((each for each in extra if _subject(each) == _subject(missing)), None)
        if wrong:
            extra.remove(wrong)
        yield _in_words(missing), _in_words(wrong) if wrong else "no such outcome"
    for each in extra:
        yield "no further outcome", _in_words(each)

    yield from _out_of_filed_order(expected, found) if seat_by_seat else _win_before_loss(found)


def _out_of_filed_order(expected: list[Flagged], found: list[Flagged]) -> Iterator[tuple[str, str]]:
    if Counter(expected) == Counter(found):
        due, came = next(
            (due, came) for due, came in zip(expected, found, strict=True) if due != came
        )
        yield f"the filed order, with next the {_in_words(due)}", _in_words(came)


def _win_before_loss(found: list[Flagged]) -> Iterator[tuple[str, str]]:
    settlements = ((each, flags) for each, flags in found if each.type == "settlement")
    for (earlier, its_flags), (later, flags) in pairwise(settlements):
        if earlier.returned and not later.returned:
            win, loss = _in_words((earlier, its_flags)), _in_words((later, flags))
            yield "losses before wins", f"{win}, before {loss}"
            return


def _subject(flagged: Flagged) -> tuple[str, int, str]:
    outcome, _ = flagged
    return outcome.type, outcome.spot, outcome.wager


def _in_words(flagged: Flagged) -> str:
    outcome, flags = flagged
    return (
        f"{outcome.type} of spot {outcome.spot} {outcome.wager}: stake {dollars(outcome.stake)}, "
        f"level {level_of(outcome.wager, outcome.level)}, returns {dollars(outcome.returned)}"
        + "".join(words for flag, words in _FLAG_WORDS.items() if flags & flag)
        + (f", flags {flags}" if flags & ~sum(_FLAG_WORDS) else "")
    )
