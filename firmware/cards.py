"""How journals number Asia Poker's cards and bonus classes. The host reads this one definition."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
# Any other card is 4 * its place in RANKS + its place in SUITS.
JOKER = 52

DEALER = 0  # in place of a seat

# An asia-bonus outcome's level is its place here.
BONUS_CLASSES = (
    "none",
    "straight",
    "three-of-a-kind",
    "flush",
    "full-house",
    "nine-high",
    "four-of-a-kind",
    "joker-straight-flush",
    "natural-straight-flush",
    "royal-flush",
    "five-aces",
    "four-eights-and-trips",
)


def card_name(card: int) -> str:
    return "Jk" if card == JOKER else RANKS[card >> 2] + SUITS[card & 3]


def hand_text(cards: list[int]) -> str:
    """Seven cards as they were set, such as "As Kd Qh Jk / 9c 9d / Ts"."""
    parts = (cards[:4], cards[4:6], cards[6:])
    return " / ".join(" ".join(card_name(card) for card in part) for part in parts)
