"""Each spot's credit meter, from which its terminal bets.

A meter is one signed balance. Only a void can take it below zero, by reversing a win that has been
spent or cashed out. That is a debt: the player has no credits, and later wins repay it first.
"""

from firmware import commands, const
from firmware.commands import SPOT_BITS, SPOT_MASK, Command
from firmware.games.blocks import add_wide, cells, read_wide
from firmware.games.game import Game
from firmware.games.wager import CREDITED
from firmware.outcomes import HELD, REVERSAL, Outcomes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.refusals import Code

MOST_BUY_IN = 100_000_000

_HELD = const(0)  # the set of spots that have had a held win since their last cash-out


class Credits:
    """Spots count from 0 here, and from 1 in a command."""

    def __init__(self, game: Game, settings: "dict[str, Any]") -> None:
        self._game = game
        self.enabled: bool = settings.get("enabled", True)
        self._key_over: int | None = settings.get("key_over")
        self.memory = cells(1 + 2 * game.spots)

    def balance(self, spot: int) -> int:
        return read_wide(self.memory, 1 + 2 * spot)

    def balances(self) -> list[int]:
        return [self.balance(spot) for spot in range(self._game.spots)]

    def first_debtor(self) -> int:
        """The lowest spot with a debt, from 1; or 0."""
        if min(self.memory) >= 0:
            return 0
        return next(spot + 1 for spot in range(self._game.spots) if self.balance(spot) < 0)

    def is_held(self, spot: int) -> bool:
        return bool(self.memory[_HELD] >> spot & 1)

    def bet_refusal(self, command: Command) -> "Code | None":
        """For a bet that the game allows."""
        spot = command.slot & SPOT_MASK
        wager = self._game.wagers[command.slot >> SPOT_BITS]
        from_terminal = command.source == commands.TERMINAL
        if from_terminal and not self.enabled:
            return "credits-off"
        if wager.stakes[spot] and bool(wager.sets[CREDITED] >> spot & 1) != from_terminal:
            return "in-chips" if from_terminal else "on-credits"
        more = command.stake - wager.stakes[spot]
        if from_terminal and more > 0 and more > self.balance(spot):
            return "too-few-credits"
        return None

    def wants_key(self, command: Command) -> "Code | None":
        """For a buy-in or a cash-out."""
        spot = command.spot - 1
        if self.cashier_refusal(command):
            return None
        cents = command.amount if command.kind == commands.BUY_IN else self.balance(spot)
        is_large = self._key_over is not None and cents > self._key_over
        if command.kind == commands.BUY_IN:
            return "key-for-this" if is_large else None
        return "key-for-cash-out" if is_large or cents < 0 or self.is_held(spot) else None

    def cashier_refusal(self, command: Command) -> "Code | None":
        spot = command.spot - 1
        if not 0 <= spot < self._game.spots:
            return "no-such-spot"
        balance = self.balance(spot)
        if command.kind == commands.CASH_OUT:
            return None if balance else "no-credits"
        if not self.enabled:
            return "credits-off"
        if balance < 0:
            return "in-debt"
        return None if 0 < command.amount <= MOST_BUY_IN else "buy-in-range"

    def post(self, outcomes: Outcomes, row: int) -> None:
        spot = outcomes.slot[row] & SPOT_MASK
        returned = outcomes.returned[row]
        self.add(spot, -returned if outcomes.type[row] == REVERSAL else returned)
        if outcomes.flags[row] & HELD:
            self.memory[_HELD] |= 1 << spot

    def add(self, spot: int, cents: int) -> None:
        add_wide(self.memory, 1 + 2 * spot, cents)

    def cash_out(self, spot: int) -> int:
        """Empty a meter, and return what it held."""
        balance = self.balance(spot)
        self.memory[1 + 2 * spot] = self.memory[2 + 2 * spot] = 0
        self.memory[_HELD] &= ~(1 << spot)
        return balance
