"""A place is one wager at one spot."""

Place = tuple[int, str]  # spot, wager name


def place_in_words(place: Place) -> str:
    spot, wager = place
    return f"spot {spot} {wager}"
