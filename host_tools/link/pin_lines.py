"""Which commands may hold a PIN, and how they are shown."""

import re

# Only these take a number as long as a PIN. Going by them also catches a misspelt `sign-in`.
_WITH_LONG_NUMBERS = (
    "bet", "terminal", "buy-in", "restake", "hand-pay", "clock", "dice-set", "limits",
)  # fmt: skip


def may_hold_pin(line: str) -> bool:
    words = [word for word in line.partition("#")[0].lower().split() if "=" not in word]
    return any(re.search(r"\d{4}", word) for word in words) and words[0] not in _WITH_LONG_NUMBERS


def masked(line: str) -> str:
    """The line so far, with no digit of a PIN. A command that takes one hides even the first."""
    hides = may_hold_pin(line) or re.match(r"\s*(staff|sign|approve)", line, re.IGNORECASE)
    return re.sub(r"\d", "*", line) if hides else line
