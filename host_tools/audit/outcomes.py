"""Holds a record's outcomes against those that the rules give."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from firmware.journal.records import Record
from firmware.outcomes import CREDIT, DECLARED, HELD, SETTLEMENT, TAX, TYPES
from host_tools.audit.findings import Wrongs
from host_tools.audit.places import Place
from host_tools.journal.events import level_in
from host_tools.output.money import dollars
from host_tools.rules import Config, Outcome

Flagged = tuple[Outcome, int]
_Words = Callable[[Flagged], str]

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
    expected: list[Flagged], found: list[Flagged], seat_by_seat: bool, config: Config
) -> Wrongs:
    """(expected, found) in words."""
    if expected == found:
        return
    words = partial(_in_words, config)
    extra = list((Counter(found) - Counter(expected)).elements())
    for missing in (Counter(expected) - Counter(found)).elements():
        wrong = next((each for each in extra if _subject(each) == _subject(missing)), None)
        if wrong:
            extra.remove(wrong)
        yield words(missing), words(wrong) if wrong else "no such outcome"
    for each in extra:
        yield "no further outcome", words(each)

    if seat_by_seat:
        yield from _out_of_filed_order(expected, found, words)
    else:
        yield from _win_before_loss(found, words)


def _out_of_filed_order(expected: list[Flagged], found: list[Flagged], words: _Words) -> Wrongs:
    if Counter(expected) == Counter(found):
        due, came = next(
            (due, came) for due, came in zip(expected, found, strict=True) if due != came
        )
        yield f"the filed order, with next the {words(due)}", words(came)


def _win_before_loss(found: list[Flagged], words: _Words) -> Wrongs:
    settlements = ((each, flags) for each, flags in found if each.type == "settlement")
    for (earlier, its_flags), (later, flags) in pairwise(settlements):
        if earlier.returned and not later.returned:
            win, loss = words((earlier, its_flags)), words((later, flags))
            yield "losses before wins", f"{win}, before {loss}"
            return


def _subject(flagged: Flagged) -> tuple[str, int, str]:
    outcome, _ = flagged
    return outcome.type, outcome.spot, outcome.wager


def _in_words(config: Config, flagged: Flagged) -> str:
    outcome, flags = flagged
    level = level_in(config, outcome.wager, outcome.level)
    return (
        f"{outcome.type} of spot {outcome.spot} {outcome.wager}: stake {dollars(outcome.stake)}, "
        f"level {level}, returns {dollars(outcome.returned)}"
        + "".join(words for flag, words in _FLAG_WORDS.items() if flags & flag)
        + (f", flags {flags}" if flags & ~sum(_FLAG_WORDS) else "")
    )
