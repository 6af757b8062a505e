"""An order names the state that its maker saw, and the table refuses it once that has passed.

Its conditions follow the command, as in `terminal 1 fire 26 period=812 seen=2500 at=790.3127`.
"""

from firmware import commands, const
from firmware.commands import SPOT_BITS, SPOT_MASK, Command

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.table.table import Table

LIFE_SECONDS = 5
CONDITIONS = ("period=", "seen=", "at=")


def stamp(table: "Table") -> tuple[int, int]:
    """This start of the table, and the seconds since."""
    return table.started_at, table.clock.seconds


def has_lapsed(made: tuple[int, int], now: tuple[int, int]) -> bool:
    """Whether an order with the first stamp is refused at the second."""
    return made[0] != now[0] or not 0 <= now[1] - made[1] <= LIFE_SECONDS


def stale(table: "Table", command: Command, condition: str) -> str | None:
    """Why an order with this condition can no longer land, or None. Raises ValueError."""
    name, _, value = condition.partition("=")
    if name == "period":
        return None if int(value) == table.period else "too late: play has moved on"
    if name == "seen":
        return _changed(table, command, int(value))
    start, seconds = map(int, value.split("."))
    is_late = has_lapsed((start, seconds), stamp(table))
    return "too late: that was too long on its way" if is_late else None


def _changed(table: "Table", command: Command, seen: int) -> str | None:
    ledger = table.ledger
    place = command.fields[0]
    if command.kind == commands.BET:
        stake = ledger.game.wagers[place >> SPOT_BITS].stakes[place & SPOT_MASK]
        # To find the very stake that is asked for is no conflict: the order came twice.
        return None if stake in (seen, command.fields[1]) else "that wager has changed"
    if command.kind not in (commands.BUY_IN, commands.CASH_OUT):
        raise ValueError("it has no amount to have seen")
    return None if ledger.credits.balance(place - 1) == seen else "those credits have changed"
