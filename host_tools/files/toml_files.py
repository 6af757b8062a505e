"""Reads a TOML settings file, and words its faults for the person who edits it."""

import difflib
import json
import re
import tomllib
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any

from host_tools.errors import UserError
from host_tools.files.key_lines import key_lines
from host_tools.files.nesting import check_nesting
from host_tools.files.text_files import read_text
from host_tools.output.printable import printable

SIZE_LIMIT = 64 * 1024
_LONGEST_QUOTE = 80
_LONGEST_SEARCH = 1000  # of a faulty line, for its likely fix
_MOST_FAULTS = 100

_BARE_NEED = r'(^|=\s*\[)(\s*("[^"]*"|\d+)\s*,)*\s*(\d+ ?[-x] ?\d|point)[\w ]*([],]|$)'
# (sought in the parser's message, sought in the faulty line, likely fix); the first match wins.
_SYNTAX_FIXES = (
    ("", "[\u2018\u2019\u201c\u201d\u201e]", 'Replace the curly quotes with straight ones (").'),
    ("", "[\u00a0\u202f\u200b\ufeff]", "The line holds an invisible character: type it again."),
    ("overwrite|twice|Duplicate", "", "A key or section is given twice: keep one."),
    ("", _BARE_NEED, 'Put each need in quotes, as in ["2-2", "8 x3", "point 4"].'),
    ("Unclosed array", "", "Look for a missing comma or ] just before this."),
    ("", r"\\", "Write a path with / in place of \\."),
    ("", r"=\s*[\d.]+,\d", "Write numbers without commas, as in 1000 or 2.50."),
    ("", r"=\s*\$", "Leave out the $ sign."),
    ("", r"^\s*```", "Delete the lines that start with ```."),
    ("", r"^\s*(;|//)", "Start a comment with #."),
    ("", r"=\s*\{[^}]*$", "Keep { ... } on one line, or use a [section] with a key a line."),
    ("", r"=\s*(\d+\s+)?[A-Za-z]", 'Put text in quotes, as in game = "craps".'),
    ("Expected '='", "", "Write each setting as key = value."),
)


class Problems:
    """Collects a file's faults, so that one run reports them all. It gives up past a hundred."""

    def __init__(self, what: str, path: Path, text: str = "") -> None:
        """Given the file's text, it names each fault's line, and lists the faults in that order."""
        self._heading = f"The {what} {path} cannot be used:"
        self._text = text
        self._faults: list[tuple[str, str]] = []

    def add(self, key: str, message: str) -> None:
        """`key` is dotted, with each part as show_key() gives it."""
        if len(self._faults) == _MOST_FAULTS:
            raise UserError(f"{self._report()}\n  There are more faults: mend these first.")
        self._faults.append((key, message))

    def raise_if_any(self) -> None:
        if self._faults:
            raise UserError(self._report())

    def _report(self) -> str:
        lines = {".".join(map(show_key, key)): n for key, n in key_lines(self._text).items()}
        report = []
        for key, message in dict.fromkeys(self._faults):
            # A key that is missing belongs in its section, or else at the top.
            nearest = key
            while nearest and nearest not in lines:
                nearest = nearest.rpartition(".")[0]
            line = lines.get(nearest, 1)
            first, *rest = f"  {key}: {message}".split("\n")
            report.append((line, [f"{first} (line {line})" if self._text else first, *rest]))
        report.sort(key=lambda fault: fault[0])
        return "\n".join([self._heading, *(text for _, texts in report for text in texts)])


def read_toml(path: Path, what: str) -> dict[str, Any]:
    return read_to_check(path, what)[0]


def read_to_check(path: Path, what: str) -> tuple[dict[str, Any], Problems]:
    """Parse a file. Numbers with a fraction come back as Decimal, so that money stays exact."""
    text = read_text(path, what, SIZE_LIMIT)
    try:
        check_nesting(text)
    except ValueError as error:
        raise UserError(f"The {what} {path} is not valid TOML for Lammer: {error}.") from None
    try:
        return tomllib.loads(text, parse_float=Decimal), Problems(what, path, text)
    except tomllib.TOMLDecodeError as error:
        cause = _explain_syntax(str(error), text)
    except (ValueError, ArithmeticError):
        cause = "a number is too long."
    raise UserError(f"The {what} {path} is not valid TOML: {cause}")


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that offers the choice nearest to a wrong word, or else all of them."""
    by_folded = {choice.lower(): choice for choice in choices}
    folded = word[:_LONGEST_QUOTE].lower()
    scores = {name: difflib.SequenceMatcher(None, folded, name).ratio() for name in by_folded}
    best = max(scores.values(), default=0)
    nearest = [name for name, score in scores.items() if score == best and score >= 0.6]
    # A tie is no suggestion: it would steer the reader to a paytable picked by chance.
    if len(nearest) == 1:
        return f'Did you mean "{by_folded[nearest[0]]}"?'
    return f"Choose from: {', '.join(by_folded.values())}."


def show(value: object) -> str:
    """Return a value much as the file spells it, short and free of control characters."""
    if isinstance(value, dict):
        return "a section"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, str | bool):
        return _quotable(json.dumps(value, ensure_ascii=False))
    return _quotable(str(value))


def show_key(key: str) -> str:
    """Return a key as TOML spells it: bare if it can be, else quoted."""
    return key if re.fullmatch(r"[\w-]{1,40}", key) else show(key)


def _quotable(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _explain_syntax(message: str, text: str) -> str:
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    explanation = f"{message}\n    {_quotable(line.expandtabs().strip(' '))}"
    for in_message, in_line, fix in _SYNTAX_FIXES:
        if re.search(in_message, message) and re.search(
            in_line, line[:_LONGEST_SEARCH].partition("#")[0]
        ):
            return f"{explanation}\n  {fix}"
    return explanation
