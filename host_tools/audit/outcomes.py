"""Holds a record's outcomes against those that the rules give."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from firmware.outcomes import HELD, TAX
from host_tools.money import dollars
from host_tools.rules import Outcome

Flagged = tuple[Outcome, int]

_FLAG_WORDS = {0: "", HELD: ", held", TAX: ", tax flag", HELD | TAX: ", held, tax flag"}


def differences(expected: list[Flagged], found: list[Flagged]) -> Iterator[tuple[str, str]]:
    """(expected, found) in words. The rules fix no order but that losses come first."""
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

    settlements = (each for each in found if each[0].type == "settlement")
    for earlier, later in pairwise(settlements):
        if earlier[0].returned and not later[0].returned:
            yield "losses before wins", f"{_in_words(earlier)}, before {_in_words(later)}"
            return


def _subject(flagged: Flagged) -> tuple[str, int, str]:
    outcome, _ = flagged
    return outcome.type, outcome.spot, outcome.wager


def _in_words(flagged: Flagged) -> str:
    outcome, flags = flagged
    return (
        f"{outcome.type} of spot {outcome.spot} {outcome.wager}: stake {dollars(outcome.stake)}, "
        f"level {outcome.level}, returns {dollars(outcome.returned)}"
        + _FLAG_WORDS.get(flags, f", flags {flags}")
    )
