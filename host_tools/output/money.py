"""Money as people read it. Everywhere else an amount is whole cents."""


def dollars(cents: int) -> str:
    """Format cents as "$1,234.50" or "-$5.00", without passing through a float."""
    whole, fraction = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else ""
    return f"{sign}${whole:,}.{fraction:02d}"
