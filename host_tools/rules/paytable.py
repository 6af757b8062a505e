"""What each level of a wager pays: a named paytable, filed or published, or a house's own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from firmware.paytables import PAYTABLES
from host_tools.errors import UserError
from host_tools.rules.config import Config


@dataclass(frozen=True)
class Pay:
    """Odds as posted, such as 5 to 1 or 6 for 1."""

    odds: int
    form: str

    @property
    def stakes_returned(self) -> int:
        # "To" hands the stake back on top of the odds; "for" already counts it.
        return self.odds + 1 if self.form == "to" else self.odds

    def __str__(self) -> str:
        return f"{self.odds} {self.form} 1"


@dataclass(frozen=True)
class Paytable:
    """A level that is not in `pays` loses. A house's own has no name."""

    pays: Mapping[int, Pay]
    name: str | None = None
    filed_edge_percent: str | None = None  # text, because the digits printed give its precision

    def stakes_returned(self, level: int) -> int:
        return self.pays[level].stakes_returned if level in self.pays else 0

    def returned(self, stake: int, level: int, max_win: int | None) -> int:
        """The stake and its win. The cap limits the win alone."""
        uncapped = stake * self.stakes_returned(level)
        return uncapped if max_win is None else min(uncapped, stake + max_win)


def paytable_for(wager: Config, top_level: int) -> Paytable:
    """The paytable that one wager's configuration names or spells out."""
    name = wager["name"]
    if ("paytable" in wager) == ("pays" in wager):
        raise UserError(f"{name} needs either a paytable or its own pays")
    paytable = _named(name, wager["paytable"]) if "paytable" in wager else _own(name, wager["pays"])

    # Without this, a forgotten level would quietly turn a win into a loss.
    levels = sorted(paytable.pays)
    if not levels or levels != list(range(levels[0], top_level + 1)):
        raise UserError(f"{name} must pay every level from its first up to {top_level}")
    return paytable


def _named(wager: str, name: str) -> Paytable:
    if name not in PAYTABLES or wager not in PAYTABLES[name][0].split():
        raise UserError(f"{wager} has no paytable {name!r}")
    _, form, first_level, odds, filed_edge_percent = PAYTABLES[name]
    pays = {level: Pay(each, form) for level, each in enumerate(odds, first_level)}
    return Paytable(pays, name, filed_edge_percent or None)


def _own(wager: str, posted: Mapping[str, str]) -> Paytable:
    pays = {}
    for level, text in posted.items():
        match = re.fullmatch(r"([0-9]+) (to|for) 1", text)
        if not match or not level.isdecimal():
            raise UserError(f'{wager}: {level} = {text!r} is not a pay like 3 = "5 to 1"')
        pays[int(level)] = Pay(int(match[1]), match[2])
    return Paytable(pays)
