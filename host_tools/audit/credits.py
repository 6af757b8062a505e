"""Every spot's credit meter, worked out from the records alone."""

from collections import Counter, deque
from dataclasses import dataclass, field

from firmware import commands
from firmware.outcomes import CREDIT, HELD
from host_tools.audit.findings import Wrongs
from host_tools.audit.places import Place
from host_tools.output.money import dollars
from host_tools.rules import Outcome
from host_tools.rules.asia.table import VOID_DEPTH as ROUNDS_VOIDABLE
from host_tools.rules.craps.table import VOID_DEPTH as ROLLS_VOIDABLE

LARGEST_BUY_IN = 100_000_000
VOID_DEPTH = max(ROLLS_VOIDABLE, ROUNDS_VOIDABLE)


class Funding:
    """Which wagers were staked from a meter, also after a void has brought one back."""

    def __init__(self) -> None:
        self.on_credit: frozenset[Place] = frozenset()  # going by each place's latest wager
        # For each roll or settle: `on_credit` as it was then, and how many wagers it settled.
        self._past: deque[tuple[frozenset[Place], int]] = deque(maxlen=VOID_DEPTH)

    def place(self, place: Place, on_credit: bool) -> None:
        if on_credit != (place in self.on_credit):
            self.on_credit ^= {place}

    def flags(self, kind: int, outcomes: list[Outcome]) -> list[int]:
        """Follows a command that the rules accept, and gives CREDIT or 0 for each outcome."""
        now = earlier = self.on_credit
        taken_back = 0
        if kind in (commands.ROLL, commands.SETTLE):
            self._past.append((now, len(outcomes)))
        elif kind == commands.VOID:
            # It lists what it takes back first, and then what became of the wagers placed since.
            earlier, taken_back = self._past.pop()
            self.on_credit = earlier
        return [
            CREDIT if (each.spot, each.wager) in (earlier if row < taken_back else now) else 0
            for row, each in enumerate(outcomes)
        ]


@dataclass
class Credits:
    """Each movement is entered as it was recorded, whatever is wrong with it."""

    spots: int
    known: bool = True  # if not, the balances are those of the next statement
    balances: Counter[int] = field(default_factory=Counter)  # by spot; a debt is negative
    held: set[int] = field(default_factory=set)  # spots with a held win since their last cash-out

    def any_balance(self) -> bool:
        return self.known and any(self.balances.values())

    def buy_in(self, spot: int, amount: int) -> Wrongs:
        found = f"a buy-in of {dollars(amount)} at spot {spot}"
        if not 0 < amount <= LARGEST_BUY_IN:
            yield f"a buy-in of $0.01 to {dollars(LARGEST_BUY_IN)}", found
        if self.known and self.balances[spot] < 0:
            yield f"{_in_words(self.balances[spot])} collected first", found
        self.balances[spot] += amount

    def cash_out(self, spot: int, amount: int, key_is_off: bool) -> Wrongs:
        balance = self.balances.pop(spot, 0)
        balance = balance if self.known else amount
        found = f"a cash-out of {_in_words(amount)} at spot {spot}"
        if not balance:
            yield "no cash-out of an empty meter", found
        elif amount != balance:
            yield f"a cash-out of {_in_words(balance)}", found
        if key_is_off and balance < 0:
            yield "the supervisor's key on to collect a debt", found
        elif key_is_off and spot in self.held:
            yield "the supervisor's key on after a held win", found
        self.held.discard(spot)

    def stake(self, spot: int, more: int) -> Wrongs:
        """`more` is negative for a stake that is lowered or taken down."""
        balance = self.balances[spot]
        if self.known and more > max(balance, 0):
            yield f"no bet beyond {_in_words(balance)}", f"{dollars(more)} staked at spot {spot}"
        self.balances[spot] -= more

    def write_off(self, spot: int, cents: int) -> Wrongs:
        debt = max(-self.balances[spot], 0) if self.known else cents
        if cents != debt:
            yield f"a write-off of {dollars(debt)} in credits", f"{dollars(cents)} at spot {spot}"
        self.balances[spot] += cents
        if cents:
            self.held.discard(spot)

    def post(self, outcome: Outcome, flags: int) -> None:
        sign = -1 if outcome.type == "reversal" else 1
        self.balances[outcome.spot] += sign * outcome.returned
        if flags & HELD:
            self.held.add(outcome.spot)

    def differences(self, readings: list[int] | None) -> Wrongs:
        """A statement from before tables had credits lists none, and then all must be empty."""
        if readings is None:
            readings = [0] * self.spots
        if len(readings) != self.spots:
            yield f"the credits of {self.spots} spots", f"those of {len(readings)}"
            return
        if not self.known:
            self.balances, self.known = Counter(dict(enumerate(readings, 1))), True
        for spot, reading in enumerate(readings, 1):
            if reading != self.balances[spot]:
                yield f"{_in_words(self.balances[spot])} at spot {spot}", _in_words(reading)


def _in_words(balance: int) -> str:
    return f"a debt of {dollars(-balance)}" if balance < 0 else f"{dollars(balance)} in credits"
