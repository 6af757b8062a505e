"""Measures TOML or JSON before it is parsed: a key's parts cost tomllib their square in memory."""

import re

MOST_LEVELS = 32

# Strings and comments match whole, and even if unclosed, so that nothing inside them counts.
TOKEN = re.compile(
    r"""  "{3} (?:\\.?|[^\\])*? (?:"{3,5}|\Z)
        | '{3} .*? (?:'{3,5}|\Z)
        | " (?:\\.|[^"\\\n])* "?
        | ' [^'\n]* '?
        | \# [^\n]*
        | [][{}.=,\n]
    """,
    re.VERBOSE | re.DOTALL,
)


def check_nesting(text: str) -> None:
    """Raises ValueError at too many open brackets, or at a dotted key with too many parts."""
    brackets, parts = 0, 1
    for token in TOKEN.finditer(text):
        match token[0]:
            case "[" | "{":
                brackets += 1
            case "]" | "}":
                brackets -= 1
            case ".":
                parts += 1
            case "=" | "," | "\n":
                parts = 1
        if max(brackets, parts) > MOST_LEVELS:
            line = text.count("\n", 0, token.start()) + 1
            raise ValueError(f"line {line} is nested too deeply: the limit is {MOST_LEVELS} levels")
