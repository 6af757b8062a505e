"""Dollars as people write them, to and from whole cents."""

# A wide number takes two cells, high * WIDE_BASE + low, with low never negative: 17 digits.
WIDE_BASE = 100_000_000


def dollars(cents: int) -> str:
    sign = "-" if cents < 0 else ""
    cents = abs(cents)
    return f"{sign}${cents // 100}.{cents % 100:02d}"


def parse_dollars(text: str) -> int | None:
    """Cents from `5`, `2.50`, `$5` or `1,000`. None for all else: nothing is rounded."""
    whole, point, fraction = (text[1:] if text.startswith("$") else text).partition(".")
    groups = whole.split(",")
    if len(groups) > 1:
        in_thousands = 1 <= len(groups[0]) <= 3 and all(len(group) == 3 for group in groups[1:])
        if not in_thousands or whole.startswith("0"):
            return None
    digits = "".join(groups)
    if not (digits + fraction).isdigit() or (point and not 1 <= len(fraction) <= 2):
        return None
    return int(digits + (fraction + "00")[:2])
