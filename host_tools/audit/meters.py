"""The audit's own totals, to hold against a table's meters."""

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
_FIRST_METER = {"settlement": 0, "reversal": 3, "refund": 6}


class Meters:
    def __init__(self) -> None:
        self.sets: dict[str, list[int]] = {}
        self.known = True  # if not, the totals are those of the next statement
        self._names: dict[str, str] = {}  # of each wager's set

    def configure(self, wagers: list[Terms]) -> None:
        """A paytable keeps its meters for life, also while the table does not offer it."""
        self._names = {terms.name: _set_name(terms) for terms in wagers}
        for name in self._names.values():
            self.sets.setdefault(name, [0] * len(NAMES))

    def post(self, outcome: Outcome) -> None:
        meters, first = self.sets[self._names[outcome.wager]], _FIRST_METER[outcome.type]
        meters[first] += 1
        meters[first + 1] += outcome.stake
        if outcome.type != "refund":
            meters[first + 2] += outcome.returned

    def differences(self, readings: dict[str, list[int]]) -> Iterator[tuple[str, str]]:
        """(expected, found) for each set of meters that does not read what the records add to."""
        if not self.known:
            self.sets |= {name: [*its] for name, its in readings.items() if len(its) == len(NAMES)}
            self.known = True
        for name in sorted(self.sets.keys() | readings.keys()):
            ours, theirs = self.sets.get(name, []), readings.get(name, [])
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
