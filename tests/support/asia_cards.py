"""Cards for the tests of Asia Poker: by name, dealt rich, and set."""

from itertools import combinations, product

from firmware.cards import JOKER, RANKS, SUITS, card_name, hand_text
from host_tools.rules.asia import describe_setting

DECK = range(JOKER + 1)
_NUMBERS = {card_name(card): card for card in DECK}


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


def set_without_foul(cards, wheel):
    for high in combinations(cards, 4):
        rest = [card for card in cards if card not in high]
        for low in rest:
            setting = [*high, *(card for card in rest if card != low), low]
            if not describe_setting(setting, wheel).foul:
                return setting
    raise AssertionError(f"{hand_text(cards)} cannot be set")
