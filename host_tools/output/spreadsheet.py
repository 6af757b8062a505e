"""Users' text must stay text in a spreadsheet."""


def as_text(name: str) -> str:
    """Only a letter is safe in front: anything else may start a formula, a number or a date."""
    return f"'{name}" if name and not name[0].isalpha() else name
