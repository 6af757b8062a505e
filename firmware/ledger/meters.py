"""Lifetime counters for each wager and paytable. They only ever count up."""

from firmware import const
from firmware.commands import SPOT_BITS
from firmware.games.blocks import add_wide, cells, read_wide
from firmware.outcomes import Outcomes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

MAX_SETS = 16

# Three meters for each type of outcome, in the order of the types. Each is a wide number.
NAMES = (
    "settled", "staked", "returned",
    "reversed", "reversed_staked", "reversed_returned",
    "refunds", "refunded",
)  # fmt: skip
_SET_CELLS = 2 * len(NAMES)


def set_name(settings: "dict[str, Any]") -> str:
    """The meters that a wager counts on. A house's own paytable is known by its odds."""
    paytable = settings.get("paytable", "even")
    if "pays" in settings:
        levels = sorted((len(level), level, pay) for level, pay in settings["pays"].items())
        paytable = "/".join(pay[:-2].replace(" ", "") for _, _, pay in levels)
    return f"{settings['name']} {paytable}"


class Meters:
    def __init__(self, names: list[str], wagers: "list[dict[str, Any]]") -> None:
        """`names` are the sets from earlier configurations, which keep their places."""
        self.names = list(names)
        self._starts = []
        for settings in wagers:
            name = set_name(settings)
            if name not in self.names:
                self.names.append(name)
            self._starts.append(self.names.index(name) * _SET_CELLS)
        if len(self.names) > MAX_SETS:
            raise ValueError(f"a journal has meters for {MAX_SETS} paytables, and all are used")
        self.memory = cells(len(self.names) * _SET_CELLS)

    def post(self, outcomes: Outcomes, row: int) -> None:
        memory = self.memory
        first = 3 * outcomes.type[row]
        at = self._starts[outcomes.slot[row] >> SPOT_BITS] + 2 * first
        add_wide(memory, at, 1)
        add_wide(memory, at + 2, outcomes.stake[row])
        # A refund returns its stake, so it has no third meter.
        if outcomes.returned[row] and first + 2 < len(NAMES):
            add_wide(memory, at + 4, outcomes.returned[row])

    def readings(self) -> dict[str, list[int]]:
        """Each set's meters, in the order of NAMES."""
        return {
            name: [read_wide(self.memory, index * _SET_CELLS + 2 * i) for i in range(len(NAMES))]
            for index, name in enumerate(self.names)
        }
