"""The short names that the dealer's display has for the wagers of the house's own."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from firmware.descriptions import BUILT_IN
from host_tools.files.toml_files import Problems

LONGEST_LABEL = 5
_IN_A_MENU = 4


def choose_labels(
    own: Mapping[str, str | None], built_in: Sequence[str], problems: Problems
) -> dict[str, str]:
    """Give each wager a label that no other has, even in a menu that cuts them short."""
    holders = {BUILT_IN[name][0][:_IN_A_MENU]: name for name in built_in if name in BUILT_IN}
    labels = {name: label for name, label in own.items() if label}
    for name, label in labels.items():
        if (holder := holders.setdefault(label[:_IN_A_MENU], name)) != name:
            problems.add(
                f"wagers.{name}.label",
                f'"{label}" starts like the label of {holder}. The dealer must tell them apart by '
                f"their first {_IN_A_MENU} characters.",
            )
    for form in (_first_five, _with_its_number, _with_its_initials):
        made = {name: _made_label(name, form) for name in own if name not in labels}
        # One that would suit two wagers goes to neither.
        wanted = Counter(label[:_IN_A_MENU] for label in (*labels.values(), *made.values()))
        wanted.update(list(holders))
        labels |= {name: it for name, it in made.items() if it and wanted[it[:_IN_A_MENU]] == 1}
    for name in own:
        if name not in labels:
            problems.add(
                f"wagers.{name}.label",
                "missing, and the name gives none that the dealer could tell from the others by "
                f'its first {_IN_A_MENU} characters. Add a line like label = "MINE"',
            )
    return labels


def _made_label(name: str, form: Callable[[list[str]], str]) -> str:
    """Empty if it is too long, or would cut a number short or run two together."""
    parts = re.findall("[A-Z]+|[0-9]+", name.upper())
    label = form(parts)
    is_true = set(re.findall("[0-9]+", label)) <= set(parts)
    return label if is_true and len(label) <= LONGEST_LABEL else ""


def _first_five(parts: list[str]) -> str:
    return "".join(parts)[:LONGEST_LABEL]


def _with_its_number(parts: list[str]) -> str:
    numbers = [part for part in parts if part.isdecimal()]
    return _ending_in("".join(numbers[-1:]), "".join(filter(str.isalpha, parts)))


def _with_its_initials(parts: list[str]) -> str:
    return _ending_in("".join(p if p.isdecimal() else p[0] for p in parts[1:]), parts[0])


def _ending_in(end: str, start: str) -> str:
    return start[: max(1, _IN_A_MENU - len(end))] + end
