"""What a wager pays: a filed paytable's name, or a house's own odds."""

import re
from dataclasses import dataclass

from firmware.paytables import PAYTABLES
from host_tools.files.toml_files import show, show_key, suggest
from host_tools.table_file.catalog import WagerKind
from host_tools.table_file.values import check_entries, to_choice

_ODDS = re.compile(r"\s*([0-9]{1,12}(?:\.[0-9]+)?)\s*(to|for)\s*([0-9]{1,12})\s*", re.IGNORECASE)
_ONE_WAY = (
    "The keys of pays are all counts of markers, or all markers' names that start with a letter."
)


@dataclass(frozen=True)
class Odds:
    amount: int
    form: str  # "to" or "for"

    @property
    def multiplier(self) -> int:
        """The stakes that a winner gets back in all."""
        return self.amount + 1 if self.form == "to" else self.amount

    def __str__(self) -> str:
        return f"{self.amount} {self.form} 1"


def filed_odds(paytable: str) -> dict[int, Odds]:
    _, form, first_level, amounts, _ = PAYTABLES[paytable]
    return {level: Odds(amount, form) for level, amount in enumerate(amounts, first_level)}


def paytables_of(kind: WagerKind) -> list[str]:
    return [name for name, entry in PAYTABLES.items() if kind.name in entry[0].split()]


def to_paytable(value: object, kind: WagerKind) -> str:
    own = paytables_of(kind)
    name = value.strip().upper() if isinstance(value, str) else ""
    if name in PAYTABLES and name not in own:
        raise ValueError(
            f"{name} is a paytable of {PAYTABLES[name][0].replace(' ', ' and ')}. "
            f"Choose from: {', '.join(own)}."
        )
    return to_choice(value, own)


def to_pays(value: object, kind: WagerKind) -> dict[int, Odds]:
    """Read a house's own odds. Those of named markers keep the file's order, which breaks ties."""
    if kind.level_names:
        return _to_marker_pays(value, kind) if kind.own else _to_class_pays(value, kind.level_names)
    top = kind.top_level
    if not isinstance(value, dict) or not value:
        or_names = ", or name the markers that pay" if kind.own else ""
        raise ValueError(
            f'must give each level its odds, as in {{ {top} = "200 to 1" }}{or_names}.'
        )
    levels = {str(level): level for level in range(1, top + 1)}

    def check(key: str, text: object) -> Odds:
        if key not in levels:
            raise ValueError(
                f"{show_key(kind.name)} has no level {show_key(key)}. Its levels are 1 to {top}."
                + (f" {_ONE_WAY}" if kind.own else "")
            )
        return _to_odds(text)

    lowest = min((levels[key] for key in value if key in levels), default=top + 1)
    missing = ", ".join(str(level) for level in range(lowest, top + 1) if str(level) not in value)
    fault = missing and (
        f"no odds for level {missing}. List every level from {lowest} to {top}, "
        "even where the odds repeat."
    )
    pays = check_entries(value, check, fault)
    return {level: pays[key] for key, level in levels.items() if key in pays}


def _to_marker_pays(value: object, kind: WagerKind) -> dict[int, Odds]:
    assert isinstance(value, dict)  # or the levels would have no names
    names = kind.level_names[1:]
    levels = {name.lower(): level for level, name in enumerate(names, 1)}
    pays: dict[int, Odds] = {}

    def check(key: str, text: object) -> None:
        if not key[:1].isalpha():
            raise ValueError(f"cannot stand beside markers' names. {_ONE_WAY}")
        if key.lower() not in levels:
            raise ValueError(f"there is no such marker. {suggest(key, map(show_key, names))}")
        if levels[key.lower()] in pays:
            raise ValueError("this marker has odds already. Keep one line for it.")
        pays[levels[key.lower()]] = _to_odds(text)

    check_entries(value, check)
    return pays


def _to_class_pays(value: object, names: tuple[str, ...]) -> dict[int, Odds]:
    if not isinstance(value, dict):
        raise ValueError(f'must give each class its odds, as in {{ {names[1]} = "2 to 1", ... }}.')
    levels = {name: level for level, name in enumerate(names) if level}

    def check(key: str, text: object) -> Odds:
        if key not in levels:
            raise ValueError(f"{show_key(key)} is not a class that pays. {suggest(key, levels)}")
        return _to_odds(text)

    missing = ", ".join(name for name in levels if name not in value)
    fault = missing and f"no odds for {missing}. List all {len(levels)} classes."
    pays = check_entries(value, check, fault)
    return {level: pays[name] for name, level in levels.items()}


def _to_odds(value: object) -> Odds:
    match = _ODDS.fullmatch(value) if isinstance(value, str) else None
    if not match:
        raise ValueError(
            f'{show(value)} is not odds. Write "N to 1" (the stake comes back as well) or '
            '"N for 1" (N includes the stake), with N in plain digits.'
        )
    if "." in match[1] or int(match[3]) != 1:
        raise ValueError(
            f'{show(value)} is not "N to 1" or "N for 1" with a whole N. Other odds can '
            "need rounding of cents, and the table never rounds."
        )
    if int(match[1]) < 1:
        raise ValueError(f"{show(value)} needs an N of 1 or more. Leave out the levels that lose.")
    return Odds(int(match[1]), match[2].lower())
