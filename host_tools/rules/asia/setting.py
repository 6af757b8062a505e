"""Seven cards as a seat or the dealer set them."""

from collections.abc import Sequence
from dataclasses import dataclass

from host_tools.rules.asia.bonus import bonus_level
from host_tools.rules.asia.ranking import Strength, strength


@dataclass(frozen=True)
class Setting:
    cards: tuple[int, ...]  # journal numbers: four high, two medium, one low
    hands: tuple[Strength, Strength, Strength]  # high, medium, low
    bonus_level: int

    @property
    def foul(self) -> bool:
        high, medium, low = self.hands
        return not high >= medium >= low

    @property
    def class_names(self) -> tuple[str, ...]:
        """Of the high, medium and low hands, such as ("two-pair", "pair", "high-card")."""
        return tuple(hand.hand_class.label for hand in self.hands)

    def verdicts(self, dealer: "Setting") -> list[str]:
        """For each hand: "won", "lost", "copy" or "foul"."""
        if self.foul:
            return ["foul"] * len(self.hands)
        return [
            "won" if own > dealers else "copy" if own == dealers else "lost"
            for own, dealers in zip(self.hands, dealer.hands, strict=True)
        ]

    def hands_won(self, dealer: "Setting") -> int:
        """A copy goes to the dealer, and a foul wins nothing."""
        return self.verdicts(dealer).count("won")


def describe_setting(cards: Sequence[int], wheel: str) -> Setting:
    """`cards` are seven different journal numbers, and `wheel` is "lowest" or "second"."""
    hands = strength(cards[:4], wheel), strength(cards[4:6], wheel), strength(cards[6:], wheel)
    return Setting(tuple(cards), hands, bonus_level(cards))
