"""What a supervisor may put right, short of a void."""

from firmware import commands, const
from firmware.commands import SPOT_BITS, SPOT_MASK, Command
from firmware.games.game import Game
from firmware.games.wager import CREDITED
from firmware.ledger.credits import MOST_BUY_IN, Credits
from firmware.ledger.payouts import Payouts
from firmware.money import WIDE_BASE
from firmware.outcomes import COLLECT, Outcomes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code


class Corrections:
    def __init__(self, game: Game, payouts: Payouts, credits: Credits) -> None:
        self._game = game
        self._payouts = payouts
        self._credits = credits

    def debt(self, spot: int) -> int:
        """The cents that a spot, from 0, owes in credits and chips."""
        cents = max(-self._credits.balance(spot), 0)
        for wager in self._game.wagers:
            if self._payouts.due[wager.first_slot >> SPOT_BITS] >> spot & 1:
                self._payouts.ways_due(wager.first_slot + spot)
                cents += self._payouts.cents[COLLECT]
        return cents

    def debts(self) -> list[int]:
        return [self.debt(spot) for spot in range(self._game.spots)]

    def forbids(self, command: Command) -> "Code | None":
        kind = command.kind
        if kind == commands.SET_POINT:
            return None if self._game.has_point(command.point) else "no-point"
        if kind == commands.WRITE_OFF:
            return None if self.debt(command.spot - 1) else "no-debt"
        if kind == commands.HAND_PAY:
            return None if 0 < command.amount <= MOST_BUY_IN else "hand-pay-range"
        wager, spot = self._game.wagers[command.slot >> SPOT_BITS], command.slot & SPOT_MASK
        if not wager.stakes[spot]:
            return "no-wager"
        if kind == commands.REFUND:
            return None
        more = command.stake - wager.stakes[spot]
        is_short = wager.sets[CREDITED] >> spot & 1 and more > max(self._credits.balance(spot), 0)
        return wager.terms.forbids(command.stake) or ("too-few-credits" if is_short else None)

    def apply(self, command: Command, outcomes: Outcomes) -> None:
        """A hand pay is only its record. What the table works out goes into the command."""
        kind = command.kind
        if kind == commands.SET_POINT:
            self._game.set_point(command.point)
        elif kind == commands.REFUND:
            self._game.refund(command.slot, outcomes)
        elif kind == commands.RESTAKE:
            command.fields[3] = self._restake(command.slot, command.stake)
        elif kind == commands.WRITE_OFF:
            spot = command.spot - 1
            for wager in self._game.wagers:
                self._payouts.move(wager.first_slot + spot, 1 << COLLECT, outcomes)
            credits = -self._credits.cash_out(spot) if self._credits.balance(spot) < 0 else 0
            command.fields[2], command.fields[3] = divmod(credits, WIDE_BASE)

    def _restake(self, slot: int, cents: int) -> int:
        """Returns the stake as it was."""
        wager, spot = self._game.wagers[slot >> SPOT_BITS], slot & SPOT_MASK
        was = wager.stakes[spot]
        self._game.restake(slot, cents)
        if wager.sets[CREDITED] >> spot & 1:
            self._credits.add(spot, was - cents)
        else:
            self._payouts.hand_back(slot, was - cents)
        return was
