"""An order names the state that its maker saw, and the table refuses it once that has passed.

Its conditions follow the command, as in `terminal 1 fire 26 period=812 seen=2500 at=790.3127`.
A page adds `by=LOGIN`, which the table records with the command.
"""

from firmware import commands, const
from firmware.commands import SPOT_BITS, SPOT_MASK, Command
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.table.table import Table

LIFE_SECONDS = 5
CONDITIONS = ("period=", "seen=", "at=", "by=")
LONGEST_LOGIN = 20


def stamp(table: "Table") -> tuple[int, int]:
    """This start of the table, and the seconds since."""
    return table.started_at, table.clock.seconds


def has_lapsed(made: tuple[int, int], now: tuple[int, int]) -> bool:
    """Whether an order with the first stamp is refused at the second."""
    return made[0] != now[0] or not 0 <= now[1] - made[1] <= LIFE_SECONDS


def check(table: "Table", command: Command, condition: str) -> None:
    """Raises Refusal if an order with this condition can no longer land."""
    name, _, value = condition.partition("=")
    try:
        if name == "seen":
            _check_seen(table, command, int(value))
        elif name == "by":
            if command.source != commands.HOST or not 0 < len(value) <= LONGEST_LOGIN:
                raise ValueError("only a host names a login")
            command.by = value
        elif name == "at":
            start, seconds = map(int, value.split("."))
            if has_lapsed((start, seconds), stamp(table)):
                raise Refusal("lapsed")
        elif int(value) != table.period:
            raise Refusal("moved-on")
    except ValueError:
        raise Refusal("not-a-condition", condition, commands.KINDS[command.kind][0])


def _check_seen(table: "Table", command: Command, seen: int) -> None:
    ledger = table.ledger
    if command.kind in (commands.BET, commands.REFUND, commands.RESTAKE):
        stake = ledger.game.wagers[command.slot >> SPOT_BITS].stakes[command.slot & SPOT_MASK]
        # For a bet to find the very stake that it asks for is no conflict: the order came twice.
        if stake != seen and not (command.kind == commands.BET and stake == command.stake):
            raise Refusal("wager-changed")
    elif command.kind == commands.WRITE_OFF:
        if ledger.corrections.debt(command.spot - 1) != seen:
            raise Refusal("credits-changed")
    elif command.kind not in (commands.BUY_IN, commands.CASH_OUT):
        raise ValueError("it has no amount to have seen")
    elif ledger.credits.balance(command.spot - 1) != seen:
        raise Refusal("credits-changed")
