"""What the dealer owes at each place, worked out from the outcomes alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from firmware.outcomes import DECLARED, HELD, TAX
from host_tools.audit.shapes import Supervisor
from host_tools.rules import Outcome

Place = tuple[int, str]  # spot, wager name


@dataclass
class Account:
    """One place since its last payout. The stake lies on the felt, so it is not in `balance`."""

    balance: int = 0  # negative if the dealer must collect
    wins: int = 0
    refunded: bool = False
    held: bool = False
    in_tray: int = 0  # a stake taken for a loss since reversed, which `balance` owes back

    @property
    def is_due(self) -> bool:
        return bool(self.balance or self.wins or self.refunded)


def flags_for(outcome: Outcome, limits: Supervisor) -> int:
    return _win_flags(outcome, limits) | (DECLARED if outcome.declared else 0)


def _win_flags(outcome: Outcome, limits: Supervisor) -> int:
    if outcome.type != "settlement" or not outcome.returned:
        return 0
    win = outcome.returned - outcome.stake
    if win >= limits.tax_win and win >= limits.tax_odds * outcome.stake:
        return HELD | TAX
    return HELD if win > limits.win_over else 0


class Payouts:
    def __init__(self, limits: Supervisor) -> None:
        self._limits = limits
        self._accounts: defaultdict[Place, Account] = defaultdict(Account)
        self._losers: Counter[Place] = Counter()  # losing stakes that are still on the felt

    def any_due(self) -> bool:
        return any(account.is_due for account in self._accounts.values())

    def any_losers(self) -> bool:
        return any(self._losers.values())

    def clear_losers(self) -> None:
        self._losers.clear()

    def take_losers(self, place: Place) -> bool:
        """Returns whether there were any."""
        return bool(self._losers.pop(place, 0))

    def hand_over(self, place: Place) -> Account:
        return self._accounts.pop(place, Account())

    def post(self, outcome: Outcome) -> None:
        place = outcome.spot, outcome.wager
        account = self._accounts[place]
        win = outcome.returned - outcome.stake
        off_the_felt = outcome.stake == account.in_tray and not self._losers[place]
        match outcome.type, outcome.returned > 0:
            case ("refund", _) | ("settlement", False) if off_the_felt:
                account.balance += win
                account.in_tray = 0
            case "refund", _:
                account.refunded = True
            case "settlement", False:
                self._losers[place] += 1
            case "settlement", True:
                account.balance += win
                account.wins += 1
                account.held |= bool(flags_for(outcome, self._limits) & HELD)
            case "reversal", False if self._losers[place]:
                self._losers[place] -= 1
            case "reversal", False:  # the dealer has taken the stake, and must give it back
                account.balance += outcome.stake
                account.in_tray = outcome.stake
            case "reversal", True:
                account.balance -= win
                account.wins = max(account.wins - 1, 0)
                account.held &= account.wins > 0
