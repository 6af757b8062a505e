"""Bounds the amounts in records of version 1, which do not say how chips moved."""

from collections import defaultdict
from dataclasses import dataclass, field

from host_tools.audit.chips import NOTHING_DUE
from host_tools.audit.findings import Wrongs
from host_tools.audit.payouts import KEY_FOR_A_HOLD, LOSERS_FIRST, NO_LOSERS, handed_over
from host_tools.audit.places import Place, place_in_words
from host_tools.rules import Outcome, Refusal


@dataclass(slots=True)
class Business:
    """One place since its last hand-over."""

    wins: int = 0  # net of reversals
    taken_back: int = 0  # losing stakes that were reversed after the dealer had taken them
    lost_again: int = 0  # losses since then, which the table may have set against those stakes
    untaken: list[int] = field(default_factory=list)  # the stake of each loss
    only_losses: bool = True
    refunded: bool = False
    held: bool = False

    def bounds(self) -> tuple[int, int]:
        most = self.wins + self.taken_back
        return most - min(self.lost_again, self.taken_back), most

    def surely_has_losers(self) -> bool:
        return bool(self.untaken and not self.taken_back)

    def surely_is_due(self) -> bool:
        least, most = self.bounds()
        return not least <= 0 <= most or (self.refunded and not self.taken_back)


class OldPayouts:
    def __init__(self) -> None:
        self.open: defaultdict[Place, Business] = defaultdict(Business)
        self.in_doubt: set[Place] = set()  # until their next hand-over

    def unfinished(self) -> list[Place]:
        return sorted({*self.open, *self.in_doubt})

    def any_due(self) -> bool:
        return any(business.surely_is_due() for business in self.open.values())

    def post(self, outcome: Outcome, held: bool) -> None:
        if (outcome.spot, outcome.wager) in self.in_doubt:
            return
        business, stake = self.open[outcome.spot, outcome.wager], outcome.stake
        business.only_losses &= outcome.type == "settlement" and not outcome.returned
        match outcome.type, outcome.returned > 0:
            case "refund", _:
                business.refunded = True
            case "settlement", True:
                business.wins += outcome.returned - stake
                business.held |= held
            case "reversal", True:
                business.wins -= outcome.returned - stake
                business.held = False
            case "settlement", False:
                business.untaken.append(stake)
                business.lost_again += stake if business.taken_back else 0
            case "reversal", False if stake in business.untaken:
                business.untaken.remove(stake)
                business.lost_again = max(business.lost_again - stake, 0)
            case "reversal", False:
                business.taken_back += stake

    def clear(self) -> None:
        """Raises Refusal."""
        if not self.in_doubt and not any(each.untaken for each in self.open.values()):
            raise Refusal(NO_LOSERS)
        for place, business in list(self.open.items()):
            business.untaken.clear()
            if business.only_losses:
                del self.open[place]

    def pay(self, place: Place, amount: int, losers_first: bool, key_is_off: bool) -> Wrongs:
        found = f"{handed_over(amount)} at {place_in_words(place)}"
        if losers_first and any(each.surely_has_losers() for each in self.open.values()):
            yield LOSERS_FIRST, found
        business = self.open.pop(place, None)
        if place in self.in_doubt:
            self.in_doubt.remove(place)
            return
        if business is None:
            yield NOTHING_DUE, found
            return
        least, most = business.bounds()
        if not least <= amount <= most:
            yield " to ".join(map(handed_over, sorted({least, most}))), found
        if business.held and key_is_off:
            yield KEY_FOR_A_HOLD, found
