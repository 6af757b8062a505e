"""Joins a table's configuration to the words that are posted with it."""

from collections.abc import Mapping
from dataclasses import dataclass

from host_tools.errors import UserError
from host_tools.output.money import dollars
from host_tools.rules.config import Config
from host_tools.rules.paytable import Pay, paytable_for
from host_tools.sign.words import WORDS
from host_tools.table_file.catalog import WAGERS

STANDARD = "standard"  # the wagers' own limits
_EVEN_MONEY = {2: Pay(1, "to"), 3: Pay(1, "to")}  # by the hands won


@dataclass(frozen=True)
class PostedPay:
    level: int
    words: str  # "3 numbers"
    odds: str  # "10 to 1"


@dataclass(frozen=True)
class Posting:
    """One wager as it is posted. Plain data: `dataclasses.asdict` makes JSON of it."""

    name: str
    title: str
    heading: str
    levels: tuple[str, ...]  # every level in words, from 0
    pays: tuple[PostedPay, ...]  # the best first
    paytable: str | None  # a filed paytable's name
    min: int
    max: int
    max_win: int | None
    limits: str  # "$1 to $100"
    notes: tuple[str, ...]  # the cap, and what "for" means, where they apply
    rules: tuple[str, ...]


def postings_of(config: Config, limits: str = STANDARD) -> list[Posting]:
    """A table's wagers, in the order of its configuration, under the set of limits named."""
    sets = {each["name"]: each["wagers"] for each in config.get("limits", [])}
    changed = {
        name: {"min": low, "max": high} for name, (low, high, *_) in sets.get(limits, {}).items()
    }
    return [_posting({**wager, **changed.get(wager["name"], {})}) for wager in config["wagers"]]


def posted_dollars(cents: int) -> str:
    return dollars(cents).removesuffix(".00")


def _posting(wager: Config) -> Posting:
    name = wager["name"]
    if name not in WORDS:
        raise UserError(f"the host has no sign for the wager {name!r}")
    words, pays = WORDS[name], _pays(wager)
    options = {option: wager.get(option, each[0]) for option, each in WAGERS[name].options.items()}
    return Posting(
        name=name,
        title=words.title,
        heading=words.heading,
        levels=words.levels,
        pays=tuple(
            PostedPay(level, words.levels[level], str(pays[level]))
            for level in sorted(pays, reverse=True)
        ),
        paytable=wager.get("paytable"),
        min=wager["min"],
        max=wager["max"],
        max_win=wager.get("max_win"),
        limits=f"{posted_dollars(wager['min'])} to {posted_dollars(wager['max'])}",
        notes=_notes(wager, pays),
        rules=(*words.rules, *(said[options[key]] for key, said in words.by_option.items())),
    )


def _pays(wager: Config) -> Mapping[int, Pay]:
    kind = WAGERS[wager["name"]]
    pays = _EVEN_MONEY if kind.even_money else paytable_for(wager, kind.top_level).pays
    if WORDS[kind.name].only_to:
        return {level: Pay(pay.stakes_returned - 1, "to") for level, pay in pays.items()}
    return pays


def _notes(wager: Config, pays: Mapping[int, Pay]) -> tuple[str, ...]:
    notes = []
    if wager.get("max_win"):
        each = "per wager" if WAGERS[wager["name"]].has_progress else "per player, per round"
        notes.append(f"Maximum win: {posted_dollars(wager['max_win'])} {each}.")
    if any(pay.form == "for" for pay in pays.values()):
        notes.append('Odds "for 1" include your stake.')
    return tuple(notes)
