"""Finds the line of each key in valid TOML. Neither tomllib nor tomlkit keeps positions."""

import tomllib
from collections.abc import Iterator

from host_tools.files.nesting import TOKEN

Key = tuple[str, ...]


def key_lines(text: str) -> dict[Key, int]:
    """A section's line is its heading's or, if it has none, that of its first mention."""
    lines: dict[Key, int] = {}
    section: Key = ()
    for line, statement in _statements(text):
        is_heading = statement.lstrip().startswith("[")
        for key in _keys(tomllib.loads(statement), () if is_heading else section):
            lines.setdefault(key, line)
            if is_heading:
                section = key
        if is_heading:
            lines[section] = line
    return lines


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Cut at each line's end that is outside brackets and strings. Each piece is TOML by itself."""
    line, start, brackets = 1, 0, 0
    for token in TOKEN.finditer(text + "\n"):
        brackets += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not brackets:
            statement = text[start : token.end()]
            yield line, statement
            line, start = line + statement.count("\n"), token.end()


def _keys(value: object, above: Key) -> Iterator[Key]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield (*above, name)
            yield from _keys(inner, (*above, name))
