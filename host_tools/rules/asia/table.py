"""An Asia Poker table: takes wagers and hands, settles a round, and takes one back."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from firmware.cards import BONUS_CLASSES, DEALER, JOKER, card_name
from host_tools.rules.asia.round import Declaration, Place, Round, refund
from host_tools.rules.asia.setting import describe_setting
from host_tools.rules.asia.terms import BONUS, MAIN, terms_of
from host_tools.rules.config import Config
from host_tools.rules.limits import check_stake
from host_tools.rules.outcome import Outcome, Refusal

VOID_DEPTH = 8
POSITIONS = 7  # the dealer and six seats, whether or not the table has them all


class AsiaTable:
    """Each command returns the money that it moved, or raises Refusal and changes nothing."""

    def __init__(self, config: Config) -> None:
        self.terms = terms_of(config)
        self.limits = self.terms.limits  # those in force
        self.round = Round()
        self._history: deque[tuple[Round, tuple[Outcome, ...]]] = deque(maxlen=VOID_DEPTH)

    @property
    def wagers(self) -> dict[Place, int]:
        """Each standing stake, in cents."""
        return self.round.wagers

    @property
    def betting_closed(self) -> bool:
        return self.round.betting_closed

    @property
    def start(self) -> int | None:
        """Who gets the first cards: 0 for the dealer, else the seat. None until it is picked."""
        return self.round.start

    def bet(self, spot: int, wager: str, cents: int) -> list[Outcome]:
        """Set a stake, or take it down with 0. A bonus left without its main wager is refunded."""
        self._check_bet(spot, wager, cents)
        if cents:
            self.wagers[spot, wager] = cents
            return []
        self.wagers.pop((spot, wager), None)
        if (spot, BONUS) in self.wagers:
            return [refund(spot, BONUS, self.wagers.pop((spot, BONUS)))]
        return []

    def close(self) -> list[Outcome]:
        self.round.betting_closed = True
        return []

    def shake(self, a: int, b: int, c: int) -> list[Outcome]:
        if not all(1 <= face <= 6 for face in (a, b, c)):
            raise Refusal(f"a die shows 1 to 6, so {a}, {b} and {c} is not a shake")
        return self._start_at(a + b + c)

    def draw(self, number: int) -> list[Outcome]:
        if not 1 <= number <= POSITIONS:
            raise Refusal(f"a draw gives 1 to {POSITIONS}, not {number}")
        return self._start_at(number)

    def hand(self, seat: int, cards: Sequence[int]) -> list[Outcome]:
        """Enter a seat's or the dealer's setting, in place of any earlier entry."""
        self._check_started()
        if seat != DEALER:
            self._check_playing(seat)
        self._check_cards(seat, cards)
        setting = describe_setting(cards, self.terms.wheel)
        if seat == DEALER and setting.foul:
            raise Refusal("the dealer's hand is foul")
        self.round.hands[seat] = setting
        self.round.declarations.pop(seat, None)
        return []

    def declare(self, seat: int, won: int, bonus_level: int, key_on: bool) -> list[Outcome]:
        """Take the dealer's word for a seat's result, in place of any earlier word."""
        self._check_started()
        self._check_playing(seat)
        if won not in (0, 1) or bonus_level not in range(len(BONUS_CLASSES)):
            raise Refusal("a declaration is a win or a loss, and a bonus class")
        if won and seat in self.round.hands and self.round.hands[seat].foul:
            raise Refusal(f"the hand of seat {seat} is foul, so it cannot win")
        self._check_declared_class(seat, bonus_level, key_on)
        self.round.declarations[seat] = Declaration(bool(won), bonus_level)
        return []

    def surrender(self, seat: int) -> list[Outcome]:
        self._check_started()
        self._check_playing(seat)
        if (seat, BONUS) in self.wagers:
            raise Refusal(f"seat {seat} has a bonus wager, so it cannot surrender")
        if seat in self.round.hands or seat in self.round.declarations:
            raise Refusal(f"seat {seat} has shown its hands, so it cannot surrender")
        loss = Outcome("settlement", seat, MAIN, self.wagers.pop((seat, MAIN)), level=0, returned=0)
        self.round.surrenders[seat] = loss
        return [loss]

    def settle(self) -> list[Outcome]:
        self._check_started()
        settlements = self.round.settlements(self.terms.bonus)
        self._history.append((self.round, tuple(settlements)))
        self.round = Round()
        return settlements

    def misdeal(self) -> list[Outcome]:
        """Refund what stands and end the round. A surrender stays settled."""
        if not self.betting_closed and not self.wagers:
            raise Refusal("there is no round to refund")
        refunds = self.round.refunds()
        self.round = Round()
        return refunds

    def void(self) -> list[Outcome]:
        """Take back the last `settle`. Checking the supervisor's key is the caller's job."""
        if not self._history:
            raise Refusal("there is no round to take back")
        undone = self.round.refunds()
        for seat, loss in self.round.surrenders.items():
            undone += [replace(loss, type="reversal"), refund(seat, MAIN, loss.stake)]
        undone.sort(key=lambda outcome: outcome.spot)  # stable, so a seat's own order is kept

        self.round, settlements = self._history.pop()
        return [replace(settlement, type="reversal") for settlement in settlements] + undone

    def refund(self, spot: int, wager: str) -> list[Outcome]:
        """Cancel a live wager, locked or not. A main wager takes its bonus with it."""
        self._check_live(spot, wager)
        names = [name for name in dict.fromkeys((wager, BONUS)) if (spot, name) in self.wagers]
        return [refund(spot, name, self.wagers.pop((spot, name))) for name in names]

    def restake(self, spot: int, wager: str, cents: int) -> list[Outcome]:
        self._check_live(spot, wager)
        check_stake(self.limits, wager, cents)
        self.wagers[spot, wager] = cents
        return []

    def forget(self) -> None:
        """No void reaches back past this moment."""
        self._history.clear()

    def _start_at(self, count: int) -> list[Outcome]:
        if self.start is not None:
            raise Refusal("this round already has its starting position")
        self.round.start = (count - 1) % POSITIONS  # the dealer counts as 1
        return self.close()

    def _check_bet(self, seat: int, wager: str, cents: int) -> None:
        if not 1 <= seat <= self.terms.seats:
            raise Refusal(f"there is no seat {seat}: this table has 1 to {self.terms.seats}")
        if wager not in self.terms.limits:
            raise Refusal(f"this table does not offer {wager}")
        if self.betting_closed:
            raise Refusal("betting is closed")
        if cents == 0:
            return

        if wager == BONUS and (seat, MAIN) not in self.wagers:
            raise Refusal(f"seat {seat} needs a main wager before its bonus")
        check_stake(self.limits, wager, cents)

    def _check_live(self, seat: int, wager: str) -> None:
        if (seat, wager) not in self.wagers:
            raise Refusal(f"seat {seat} has no live {wager}")

    def _check_started(self) -> None:
        if self.start is None:
            raise Refusal("the round has no starting position yet")

    def _check_playing(self, seat: int) -> None:
        if (seat, MAIN) not in self.wagers:
            raise Refusal(f"seat {seat} has no standing main wager")

    def _check_cards(self, seat: int, cards: Sequence[int]) -> None:
        if len(cards) != 7 or not all(0 <= card <= JOKER for card in cards):
            raise Refusal("a hand is seven cards of the deck")
        others = [hand for holder, hand in self.round.hands.items() if holder != seat]
        seen = {card for hand in others for card in hand.cards}
        for card in cards:
            if card in seen:
                raise Refusal(f"{card_name(card)} has already been seen this round")
            seen.add(card)

    def _check_declared_class(self, seat: int, level: int, key_on: bool) -> None:
        terms, hand = self.terms.bonus, self.round.hands.get(seat)
        if terms is None or (seat, BONUS) not in self.wagers:
            if level:
                raise Refusal(f"seat {seat} has no bonus wager")
        elif hand is not None and hand.bonus_level != level:
            raise Refusal(f"the cards of seat {seat} make {BONUS_CLASSES[hand.bonus_level]}")
        elif level > terms.declare_up_to and (hand is None or not key_on):
            raise Refusal(f"{BONUS_CLASSES[level]} needs its seven cards and the supervisor's key")
