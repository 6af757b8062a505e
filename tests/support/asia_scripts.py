"""Seeded Asia Poker rounds, with what the host's rules make of each line."""

import random

from firmware.cards import BONUS_CLASSES, DEALER, hand_text
from host_tools.rules.asia.bonus import bonus_level
from host_tools.rules.asia.table import VOID_DEPTH
from host_tools.rules.asia.terms import BONUS, MAIN
from tests.support.asia_cards import DECK, rich_deal, set_without_foul
from tests.support.script_author import Author

# The filing's counts, by level, which both evaluators must reproduce.
FILED_COUNTS = (
    124_525_116, 11_034_204, 7_672_500, 6_170_400, 4_188_528, 32_768,
    307_418, 146_104, 38_728, 26_132, 1_128, 54,
)  # fmt: skip


def asia_config(spots=6, wheel="lowest", **bonus):
    wagers = [
        {"name": MAIN, "min": 1000, "max": 50_000, "wheel": wheel},
        {"name": BONUS, "paytable": "AP-NJ", "min": 100, "max": 10_000, **bonus},
    ]
    return {"table": "AP-02", "game": "asia-poker", "spots": spots, "wagers": wagers}


def asia_table(spots=6, wheel="lowest", bonus='paytable = "AP-NJ"\nmax_win = 50000'):
    """The text of a table file. It has no bonus wager if `bonus` is None."""
    text = f'table = "AP-02"\ngame = "asia-poker"\nspots = {spots}\n'
    text += f'[wagers.asia-poker]\nmin = 10\nmax = 500\nwheel = "{wheel}"\n'
    return text + (f"[wagers.asia-bonus]\nmin = 1\nmax = 100\n{bonus}\n" if bonus else "")


def random_rounds(config, seed, rounds=40):
    """Steps that reach every bonus class, amid mistakes, corrections and power cuts."""
    author = _Author(config, random.Random(seed))
    for number in range(rounds):
        author.play_round(wanted_level=number % len(BONUS_CLASSES))
    author.void_past_the_history(VOID_DEPTH)
    return author.steps


class _Author(Author):
    """Stacks the deck for the round at hand."""

    def __init__(self, config, generator):
        super().__init__(config, generator)
        self._terms = self._table.terms

    def play_round(self, wanted_level):
        for seat in range(1, self._terms.seats + 1):
            for wager in self._terms.limits:
                if self._chance(0.85 if wager == MAIN else 0.65):
                    self._good_bet(seat, wager)
            self._noise()
        self._shake()
        if self._playing():
            self._hand(self.random.choice(self._playing()), self._deal_of(wanted_level))
        if self._chance(0.8):
            self._dealer_hand()
        for seat in self._playing():
            self._noise()
            if seat not in self._table.round.hands:
                plays = [self._any_hand, self._copy, self._declare, self._surrender]
                self.random.choices(plays, [4, 3, 2, 2])[0](seat)
        self._finish()

    def _finish(self):
        """Settle, and while that is refused, enter the hands afresh."""
        while self._table.start is not None and self._write("settle", "settle").refused:
            if DEALER not in self._table.round.hands:
                self._dealer_hand()
            for seat in self._playing():
                hand = self._table.round.hands.get(seat)
                self._hand(seat, hand.cards if hand else self._set(self._deal(seat)))

    def _noise(self):
        seat = self.random.randint(1, self._terms.seats)
        wager = self.random.choice(list(self._terms.limits))
        least, greatest = self._terms.limits[wager]
        noises = {
            lambda: self._good_bet(seat, wager): 8,
            lambda: self._bet(seat, wager, 0): 12,
            lambda: self._bet(seat, wager, self.random.choice([least - 1, greatest + 1])): 4,
            lambda: self._bet(self._terms.seats + 1, wager, least): 2,
            lambda: self._any_hand(seat): 8,
            lambda: self._duplicate(self.random.choice([seat, DEALER])): 8,
            lambda: self._hand(DEALER, self._deal(DEALER)): 5,
            lambda: self._declare(seat): 20,
            lambda: self._surrender(seat): 8,
            lambda: self._write("close", "close"): 2,
            lambda: self._write("settle", "settle"): 4,
            lambda: self._write("misdeal", "misdeal"): 2,
            lambda: self._refused(self.random.choice(["roll 3 4", "no-roll"])): 2,
            self._shake: 2,
            self._void: 6,
            self._turn_key: 6,
            self._power_cycle: 2,
        }
        while self._chance(0.35):
            self.random.choices(list(noises), list(noises.values()))[0]()

    def _playing(self):
        return sorted(seat for seat, wager in self._table.wagers if wager == MAIN)

    def _seen(self, seat):
        hands = self._table.round.hands
        return {card for holder in hands if holder != seat for card in hands[holder].cards}

    def _deal(self, seat):
        return rich_deal(self.random, self._seen(seat))

    def _deal_of(self, level):
        while bonus_level(cards := rich_deal(self.random)) != level:
            pass
        return self._set(cards)

    def _set(self, cards):
        return set_without_foul(cards, self._terms.wheel)

    def _dealer_hand(self):
        self._hand(DEALER, self._set(self._deal(DEALER)))

    def _any_hand(self, seat):
        cards = self._deal(seat)
        self._hand(seat, self._set(cards) if self._chance(0.7) else cards)

    def _copy(self, seat):
        """The dealer's ranks in other suits, as far as the deck still has them."""
        dealer = self._table.round.hands.get(DEALER)
        free = [card for card in DECK if card not in self._seen(seat)]
        self.random.shuffle(free)
        cards = []
        for theirs in dealer.cards if dealer else self._deal(seat):
            # The joker is an ace here, so that it copies one and is copied by one.
            cards.append(min(free, key=lambda card: abs(min(card, 51) // 4 - min(theirs, 51) // 4)))
            free.remove(cards[-1])
        self._hand(seat, cards)

    def _duplicate(self, seat):
        cards = self._set(self._deal(seat))
        cards[self.random.randrange(7)] = self.random.choice([*cards, *sorted(self._seen(seat))])
        self._hand(seat, cards)

    def _hand(self, seat, cards):
        cards = list(cards)
        self._write(f"hand {seat or 'dealer'} {hand_text(cards)}", "hand", seat, cards)

    def _declare(self, seat):
        hand = self._table.round.hands.get(seat)
        any_level = self.random.randrange(len(BONUS_CLASSES))
        level = self.random.choice([0, any_level, hand.bonus_level if hand else any_level // 2])
        won = self.random.randrange(2)
        # Only a seat with no bonus wager may leave its class unsaid.
        unsaid = not level and (seat, BONUS) not in self._table.wagers and self._chance(0.5)
        named = "" if unsaid else f" {BONUS_CLASSES[level]}"
        line = f"declare {seat} {'win' if won else 'lose'}{named}"
        self._write(line, "declare", seat, won, level, self._key_on)

    def _surrender(self, seat):
        self._write(f"surrender {seat}", "surrender", seat)

    def _shake(self):
        dice = [self.random.randint(1, 6) for _ in range(3)]
        self._write("shake {} {} {}".format(*dice), "shake", *dice)

    def _good_bet(self, seat, wager):
        least, greatest = self._terms.limits[wager]
        stakes = [least, greatest, self.random.randint(least, greatest)]
        self._bet(seat, wager, self.random.choice(stakes))

    def _bet(self, seat, wager, cents):
        line = f"bet {seat} {wager} {cents // 100}.{cents % 100:02d}"
        self._write(line, "bet", seat, wager, cents)
