"""Each built-in wager in players' words. No odds stand here."""

from collections.abc import Mapping
from dataclasses import dataclass, field

GAME_TITLES = {"craps": "Craps", "crapless": "Crapless Craps", "asia-poker": "Asia Poker"}
OPENS = {
    "new-shooter": "Bet before a new shooter sets a point.",
    "come-out": "Bet before any come-out roll.",
    "after-seven": "Bet right after a 7, or before the first roll.",
    "any-roll": "Bet at any time between rolls.",
}


@dataclass(frozen=True)
class WagerWords:
    title: str
    heading: str  # of the paytable's first column
    levels: tuple[str, ...]  # from level 0
    rules: tuple[str, ...]
    # Sentences that follow the rules: option, then the value that the table gives it.
    by_option: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    only_to: bool = False  # its filing forbids odds worded as "for"


def counted(noun: str, top: int) -> tuple[str, ...]:
    return tuple(f"{count} {noun}{'' if count == 1 else 's'}" for count in range(top + 1))


def _every_total(title: str, totals: str, count: int) -> WagerWords:
    rules = (
        f"Roll {totals}, in any order, before a 7.",
        OPENS["after-seven"],
    )
    return WagerWords(title, "Totals rolled", counted("total", count), rules)


WORDS = {
    "hot-roller": WagerWords(
        "Hot Roller",
        "Numbers complete",
        counted("number", 6),
        (
            "Complete 4, 5, 6, 8, 9 or 10 by rolling it in every way that it can be made.",
            "Any 7 settles the wager on the numbers completed since it was placed;"
            " all six pay at once.",
        ),
        {
            "opens": {
                "come-out": OPENS["come-out"],
                "after-seven": "Bet right after a 7.",
            }
        },
    ),
    "sharp-shooter": WagerWords(
        "Sharp Shooter",
        "Points made",
        counted("point", 10),
        (
            "Every point that the shooter makes counts, repeats too.",
            "The seven-out settles the wager; the tenth point pays at once.",
            OPENS["new-shooter"],
        ),
    ),
    "fire": WagerWords(
        "Fire Bet",
        "Different points made",
        counted("point", 6),
        (
            "Each of 4, 5, 6, 8, 9 and 10 counts once when the shooter makes it as the point.",
            "The seven-out settles the wager; all six pay at once.",
            OPENS["new-shooter"],
        ),
    ),
    "small": _every_total("Small", "2, 3, 4, 5 and 6", 5),
    "tall": _every_total("Tall", "8, 9, 10, 11 and 12", 5),
    "all": _every_total("All", "every total from 2 to 6 and from 8 to 12", 10),
    "asia-poker": WagerWords(
        "Asia Poker",
        "Against the dealer",
        tuple(f"Win {count} of 3 hands" for count in range(4)),
        (
            "Set seven cards as a high hand of four, a medium hand of two and a low hand of one,"
            " and beat the dealer in any two.",
            "A copy goes to the dealer; a hand set out of order loses, as does a surrender.",
        ),
        {
            "wheel": {
                "lowest": "A-2-3-4 is the lowest straight.",
                "second": "A-2-3-4 is the second-highest straight.",
            }
        },
        only_to=True,
    ),
    "asia-bonus": WagerWords(
        "Asia Poker Bonus",
        "Your seven cards",
        (
            "Nothing",
            "Straight",
            "Three of a kind",
            "Flush",
            "Full house",
            "9-high",
            "Four of a kind",
            "Straight flush with the joker",
            "Straight flush, no joker",
            "Royal flush",
            "Five aces",
            "Four 8s and three of a kind",
        ),
        (
            "Pays once, on the best hand in your seven cards, however you set them"
            " and whether or not the main wager wins.",
            "It needs a main wager, and you cannot then surrender.",
            "The joker is an ace, or completes a straight or a flush;"
            " 9-high is 9, 8, 7, 4, 3 and 2 with a 6 or a 5.",
        ),
        only_to=True,
    ),
}
