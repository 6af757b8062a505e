"""A place is one wager at one spot."""

Place = tuple[int, str]  # spot, wager name


def place_in_words(place: Place) -> str:
    return f"spot {place[0]} {place[1]}"
