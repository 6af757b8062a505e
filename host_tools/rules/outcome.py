"""What a command to a table comes to, in any game."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Outcome:
    """One movement of money, in cents. A reversal repeats the settlement that it takes back."""

    type: Literal["settlement", "reversal", "refund"]
    spot: int  # from 1
    wager: str
    stake: int
    level: int  # 0 for a refund
    returned: int  # stake plus win; 0 for a loss; the stake for a refund
    declared: bool = False  # rests on the dealer's word, not on cards


class Refusal(Exception):
    """The rules do not allow the command. The message says why, and nothing has changed."""
