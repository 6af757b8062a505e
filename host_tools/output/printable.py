"""Text from a table, a file or a database must not drive the user's terminal."""


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)
