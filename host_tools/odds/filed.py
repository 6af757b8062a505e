"""The figures that a filing prints, and how to hold an exact one against them."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

# Only the Sharp Shooter filing gives hit frequencies. They are claims to check, never results.
FILED_HIT_FREQUENCY_PERCENT = {
    "SS-01": "6.68",
    "SS-02": "6.68",
    "SS-03": "6.68",
    "SS-04": "6.68",
    "SS-05": "6.68",
    "SS-06": "6.68",
    "SS-07": "6.70",
}


@dataclass(frozen=True)
class FiledFigure:
    """A percentage as printed, so that "7.5" claims less precision than "13.129"."""

    percent: str

    @property
    def value(self) -> Fraction:
        return Fraction(Decimal(self.percent)) / 100

    def agrees_with(self, exact: Fraction) -> bool:
        """Whether `exact` rounds to the digits that were printed."""
        decimals = len(self.percent.partition(".")[2])
        return round(exact, decimals + 2) == self.value

    def __str__(self) -> str:
        return f"{self.percent}%"
