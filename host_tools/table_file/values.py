"""Checks single values. Each check raises ValueError with what is wrong and how to mend it."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import TypeVar

from pydantic import PlainValidator

from firmware.games.blocks import SMALL_INT_LIMIT
from host_tools.files.toml_files import show, suggest
from host_tools.output.money import dollars

T = TypeVar("T")


class EntryFaults(ValueError):
    """Faults inside a section of entries: (the entry's key, or None for the whole; the fault)."""

    def __init__(self, faults: list[tuple[str | None, str]]) -> None:
        super().__init__("\n".join(fault for _, fault in faults))
        self.faults = faults


def check_entries(
    entries: Mapping[str, object], check: Callable[[str, object], T], overall: str = ""
) -> dict[str, T]:
    """Check every entry before raising. `overall` is a fault of the whole, to go with theirs."""
    checked = {}
    faults: list[tuple[str | None, str]] = [(None, overall)] if overall else []
    for key, value in entries.items():
        try:
            checked[key] = check(key, value)
        except ValueError as error:
            faults.append((key, str(error)))
    if faults:
        raise EntryFaults(faults)
    return checked


def to_cents(value: object) -> int:
    """Convert dollars, as a number or as text like "$2.50", with no rounding."""
    if isinstance(value, str) and (text := re.fullmatch(r"\s*\$?([0-9]+(\.[0-9]+)?)\s*", value)):
        amount = Decimal(text[1])
    elif isinstance(value, int | Decimal) and not isinstance(value, bool):
        amount = Decimal(value)
    else:
        raise ValueError(f"must be dollars, as in 5, 2.50 or 1000 (no commas), not {show(value)}.")
    if not amount.is_finite() or not 0 <= amount < Decimal(SMALL_INT_LIMIT) / 100:
        raise ValueError(f"must be from $0 to {dollars(SMALL_INT_LIMIT - 1)}, not {show(value)}.")
    # Zeros count too: 1.000 is a thousand to much of the world.
    if int(amount.as_tuple().exponent) < -2:
        raise ValueError(
            f"{show(value)} has more than two decimals. Write whole cents with no thousands "
            "separator, as in 2.50 or 1000."
        )
    return int(amount * 100)


def to_stake(value: object) -> int:
    cents = to_cents(value)
    if not cents:
        raise ValueError("must be at least $0.01.")
    return cents


def to_whole(value: object, low: int, high: int) -> int:
    if isinstance(value, int) and not isinstance(value, bool) and low <= value <= high:
        return value
    quoted = isinstance(value, str) and value.strip().isdecimal()
    fix = " Leave out the quotes." if quoted else ""
    raise ValueError(f"must be a whole number from {low} to {high}, not {show(value)}.{fix}")


def to_flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise ValueError(f"must be true or false, with no quotes, not {show(value)}.")


def to_choice(value: object, choices: Iterable[str]) -> str:
    """Return the choice that `value` spells, in any letter case."""
    by_folded = {choice.lower(): choice for choice in choices}
    if isinstance(value, str) and value.strip().lower() in by_folded:
        return by_folded[value.strip().lower()]
    fix = suggest(value if isinstance(value, str) else "", by_folded.values())
    raise ValueError(f"cannot be {show(value)}. {fix}")


def whole(low: int, high: int) -> PlainValidator:
    return PlainValidator(lambda value: to_whole(value, low, high))


def one_of(*choices: str) -> PlainValidator:
    return PlainValidator(lambda value: to_choice(value, choices))
