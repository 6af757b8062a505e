"""The audit's own totals, to hold against a table's meters."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from host_tools.audit.shapes import Terms
from host_tools.output.money import dollars
from host_tools.rules import Outcome

# In the order in which a statement lists them.
NAMES = (
    "settled", "staked", "returned",
    "reversed", "reversed_staked", "reversed_returned",
    "refunds", "refunded",
)  # fmt: skip
_COUNTS = ("settled", "reversed", "refunds")


class Meters:
    def __init__(self) -> None:
        self._sets: dict[str, Counter[str]] = {}
        self._of_wager: dict[str, Counter[str]] = {}

    def configure(self, wagers: list[Terms]) -> None:
        """A paytable keeps its meters for life, also while the table does not offer it."""
        self._of_wager = {
            terms.name: self._sets.setdefault(_set_name(terms), Counter()) for terms in wagers
        }

    def post(self, outcome: Outcome) -> None:
        meters = self._of_wager[outcome.wager]
        if outcome.type == "settlement":
            meters["settled"] += 1
            meters["staked"] += outcome.stake
            meters["returned"] += outcome.returned
        elif outcome.type == "reversal":
            meters["reversed"] += 1
            meters["reversed_staked"] += outcome.stake
            meters["reversed_returned"] += outcome.returned
        else:
            meters["refunds"] += 1
            meters["refunded"] += outcome.stake

    def differences(self, readings: dict[str, list[int]]) -> Iterator[tuple[str, str]]:
        """(expected, found) for each set of meters that does not read what the records add to."""
        for name in sorted(self._sets.keys() | readings.keys()):
            ours = [self._sets[name][meter] for meter in NAMES] if name in self._sets else []
            theirs = readings.get(name, [])
            if ours != theirs:
                yield _in_words(name, ours, theirs), _in_words(name, theirs, ours)


def _set_name(terms: Terms) -> str:
    """Such as "hot-roller HR-2", or for a house's own odds "hot-roller 5to/10to/21for"."""
    if not terms.pays:
        return f"{terms.name} {terms.paytable}"
    pays = (terms.pays[level] for level in sorted(terms.pays, key=int))
    return f"{terms.name} " + "/".join("".join(pay.split()[:2]) for pay in pays)


def _in_words(name: str, readings: list[int], others: list[int]) -> str:
    if len(readings) != len(NAMES):
        return f"{len(readings) or 'no'} meters for {name}"
    differing = (
        f"{meter} {reading if meter in _COUNTS else dollars(reading)}"
        for meter, reading, other in zip_longest(NAMES, readings, others[: len(NAMES)])
        if reading != other
    )
    return f"{name}: {', '.join(differing)}"
