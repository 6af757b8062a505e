"""Seeded Asia Poker rounds, with what the host's rules make of each line."""

import random
from dataclasses import dataclass
from itertools import combinations, product

from firmware.cards import BONUS_CLASSES, DEALER, JOKER, RANKS, SUITS, card_name, hand_text
from host_tools.rules import Outcome, Refusal, table_for
from host_tools.rules.asia import describe_setting
from host_tools.rules.asia.bonus import bonus_level
from host_tools.rules.asia.table import VOID_DEPTH
from host_tools.rules.asia.terms import BONUS, MAIN

DECK = range(JOKER + 1)
_NUMBERS = {card_name(card): card for card in DECK}

# The filing's counts, by level, which both evaluators must reproduce.
FILED_COUNTS = (
    124_525_116, 11_034_204, 7_672_500, 6_170_400, 4_188_528, 32_768,
    307_418, 146_104, 38_728, 26_132, 1_128, 54,
)  # fmt: skip


def cards_of(text):
    return [_NUMBERS[name] for name in text.replace("/", " ").split()]


def _pack(ranks, suits=SUITS):
    return [_NUMBERS[rank + suit] for rank, suit in product(ranks, suits)] + [JOKER]


# Short packs, which deal often what a whole deck deals once in a lifetime.
_PACKS = [
    _pack(RANKS),
    _pack("A2345"),
    _pack("TJQKA"),
    _pack("23456789"),
    _pack("8A"),
    _pack("8KA"),
    *(_pack("A23456789", suit) for suit in SUITS),
    *(_pack("789TJQKA2", suit) for suit in SUITS),
    *(_pack(RANKS, suits) for suits in ("cd", "hs")),
]


def rich_deal(generator, seen=()):
    """Seven cards that are not in `seen`, most often from a short pack."""
    pack = [card for card in generator.choice(_PACKS) if card not in seen]
    if len(pack) < 7:
        pack = [card for card in DECK if card not in seen]
    return generator.sample(pack, 7)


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


@dataclass(frozen=True)
class Step:
    line: str
    call: tuple = ()  # the host table's method and its arguments; empty for the simulator's lines
    refused: bool = False
    outcomes: tuple[Outcome, ...] = ()
    start: int | None = None

    def events(self):
        """What `lammer play --json` promises for this line, in order."""
        if self.refused:
            return [{"type": "refused"}]
        if self.start is not None:
            return [{"type": "start", "position": self.start}]
        return [_event(outcome) for outcome in self.outcomes]


def _event(outcome):
    event = {field: getattr(outcome, field) for field in ("type", "spot", "wager", "stake")}
    if outcome.type != "refund":
        level = BONUS_CLASSES[outcome.level] if outcome.wager == BONUS else outcome.level
        event |= {"level": level, "returned": outcome.returned}
    return event | ({"declared": True} if outcome.declared else {})


def random_rounds(config, seed, rounds=40):
    """Steps that reach every bonus class, amid mistakes, corrections and power cuts."""
    author = _Author(config, random.Random(seed))
    for number in range(rounds):
        author.play_round(wanted_level=number % len(BONUS_CLASSES))
    author.void_past_the_history()
    return author.steps


class _Author:
    """Plays the host's table as it writes, so that it can stack the deck for the round at hand."""

    def __init__(self, config, generator):
        self.steps = []
        self._random = generator
        self._table = table_for(config)
        self._terms = self._table.terms
        self._key_on = False

    def play_round(self, wanted_level):
        for seat in range(1, self._terms.seats + 1):
            for wager in self._terms.limits:
                if self._chance(0.85 if wager == MAIN else 0.65):
                    self._good_bet(seat, wager)
            self._noise()
        self._shake()
        if self._playing():
            self._hand(self._random.choice(self._playing()), self._deal_of(wanted_level))
        if self._chance(0.8):
            self._dealer_hand()
        for seat in self._playing():
            self._noise()
            if seat not in self._table.round.hands:
                plays = [self._any_hand, self._copy, self._declare, self._surrender]
                self._random.choices(plays, [4, 3, 2, 2])[0](seat)
        self._finish()

    def void_past_the_history(self):
        if not self._key_on:
            self._turn_key()
        self._power_cycle()
        for _ in range(VOID_DEPTH + 1):
            self._void()

    def _finish(self):
        """Settle, and while that is refused, enter the hands afresh."""
        while self._table.start is not None and not self._write("settle", "settle"):
            if DEALER not in self._table.round.hands:
                self._dealer_hand()
            for seat in self._playing():
                hand = self._table.round.hands.get(seat)
                self._hand(seat, hand.cards if hand else self._set(self._deal(seat)))

    def _noise(self):
        seat = self._random.randint(1, self._terms.seats)
        wager = self._random.choice(list(self._terms.limits))
        least, greatest = self._terms.limits[wager]
        noises = {
            lambda: self._good_bet(seat, wager): 8,
            lambda: self._bet(seat, wager, 0): 12,
            lambda: self._bet(seat, wager, self._random.choice([least - 1, greatest + 1])): 4,
            lambda: self._bet(self._terms.seats + 1, wager, least): 2,
            lambda: self._any_hand(seat): 8,
            lambda: self._duplicate(self._random.choice([seat, DEALER])): 8,
            lambda: self._hand(DEALER, self._deal(DEALER)): 5,
            lambda: self._declare(seat): 20,
            lambda: self._surrender(seat): 8,
            lambda: self._write("close", "close"): 2,
            lambda: self._write("settle", "settle"): 4,
            lambda: self._write("misdeal", "misdeal"): 2,
            lambda: self._refused(self._random.choice(["roll 3 4", "no-roll"])): 2,
            self._shake: 2,
            self._void: 6,
            self._turn_key: 6,
            self._power_cycle: 2,
        }
        while self._chance(0.35):
            self._random.choices(list(noises), list(noises.values()))[0]()

    def _chance(self, share):
        return self._random.random() < share

    def _playing(self):
        return sorted(seat for seat, wager in self._table.wagers if wager == MAIN)

    def _seen(self, seat):
        hands = self._table.round.hands
        return {card for holder in hands if holder != seat for card in hands[holder].cards}

    def _deal(self, seat):
        return rich_deal(self._random, self._seen(seat))

    def _deal_of(self, level):
        while bonus_level(cards := rich_deal(self._random)) != level:
            pass
        return self._set(cards)

    def _set(self, cards):
        """The cards in some order that is not foul."""
        for high in combinations(cards, 4):
            rest = [card for card in cards if card not in high]
            for low in rest:
                setting = [*high, *(card for card in rest if card != low), low]
                if not describe_setting(setting, self._terms.wheel).foul:
                    return setting
        raise AssertionError(f"{hand_text(cards)} cannot be set")

    def _dealer_hand(self):
        self._hand(DEALER, self._set(self._deal(DEALER)))

    def _any_hand(self, seat):
        cards = self._deal(seat)
        self._hand(seat, self._set(cards) if self._chance(0.7) else cards)

    def _copy(self, seat):
        """The dealer's ranks in other suits, as far as the deck still has them."""
        dealer = self._table.round.hands.get(DEALER)
        free = [card for card in DECK if card not in self._seen(seat)]
        self._random.shuffle(free)
        cards = []
        for theirs in dealer.cards if dealer else self._deal(seat):
            # The joker is an ace here, so that it copies one and is copied by one.
            cards.append(min(free, key=lambda card: abs(min(card, 51) // 4 - min(theirs, 51) // 4)))
            free.remove(cards[-1])
        self._hand(seat, cards)

    def _duplicate(self, seat):
        cards = self._set(self._deal(seat))
        cards[self._random.randrange(7)] = self._random.choice([*cards, *sorted(self._seen(seat))])
        self._hand(seat, cards)

    def _hand(self, seat, cards):
        cards = list(cards)
        self._write(f"hand {seat or 'dealer'} {hand_text(cards)}", "hand", seat, cards)

    def _declare(self, seat):
        hand = self._table.round.hands.get(seat)
        any_level = self._random.randrange(len(BONUS_CLASSES))
        level = self._random.choice([0, any_level, hand.bonus_level if hand else any_level // 2])
        won = self._random.randrange(2)
        # Only a seat with no bonus wager may leave its class unsaid.
        unsaid = not level and (seat, BONUS) not in self._table.wagers and self._chance(0.5)
        named = "" if unsaid else f" {BONUS_CLASSES[level]}"
        line = f"declare {seat} {'win' if won else 'lose'}{named}"
        self._write(line, "declare", seat, won, level, self._key_on)

    def _surrender(self, seat):
        self._write(f"surrender {seat}", "surrender", seat)

    def _shake(self):
        dice = [self._random.randint(1, 6) for _ in range(3)]
        self._write("shake {} {} {}".format(*dice), "shake", *dice)

    def _good_bet(self, seat, wager):
        least, greatest = self._terms.limits[wager]
        stakes = [least, greatest, self._random.randint(least, greatest)]
        self._bet(seat, wager, self._random.choice(stakes))

    def _bet(self, seat, wager, cents):
        line = f"bet {seat} {wager} {cents // 100}.{cents % 100:02d}"
        self._write(line, "bet", seat, wager, cents)

    def _void(self):
        if self._key_on:
            self._write("void", "void")
        else:
            self._refused("void")

    def _turn_key(self):
        self._key_on = not self._key_on
        self.steps.append(Step(f"sim key {'on' if self._key_on else 'off'}"))

    def _power_cycle(self):
        self.steps.append(Step("sim power-cycle"))

    def _refused(self, line):
        self.steps.append(Step(line, refused=True))

    def _write(self, line, method, *arguments):
        """Whether the host's table accepts the command."""
        call = (method, *arguments)
        try:
            outcomes = tuple(getattr(self._table, method)(*arguments))
        except Refusal:
            self.steps.append(Step(line, call, refused=True))
            return False
        start = self._table.start if method == "shake" else None
        self.steps.append(Step(line, call, outcomes=outcomes, start=start))
        return True
