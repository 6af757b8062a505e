"""Joins a table's configuration to the words that are posted with it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from host_tools.output.money import dollars
from host_tools.rules.config import Config
from host_tools.rules.craps.description import Description, description_of
from host_tools.rules.craps.needs_in_words import any_of, in_spoken_order
from host_tools.rules.paytable import Pay, paytable_for
from host_tools.sign.board import PostedMarker, Track, markers_of, tracks_of
from host_tools.sign.described import words_of
from host_tools.sign.words import WORDS, WagerWords
from host_tools.table_file.catalog import GAMES, WagerKind, kind_of

STANDARD = "standard"  # the wagers' own limits
_EVEN_MONEY = {2: Pay(1, "to"), 3: Pay(1, "to")}  # by the hands won


@dataclass(frozen=True)
class PostedPay:
    level: int
    words: str  # "3 numbers"
    odds: str  # "10 to 1"
    levels: tuple[int, ...] = ()  # all that share this line; `level` is the highest
    markers: tuple[str, ...] = ()  # their names, if paid by name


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
    is_own: bool = False  # described by the table file
    by_name: bool = False  # its levels are markers, and not steps on a way
    markers: tuple[PostedMarker, ...] = ()  # a card game's wager has none
    tracks: tuple[Track, ...] = ()
    legend: tuple[PostedMarker, ...] = ()  # the markers that its rules and pays do not explain


def postings_of(config: Config, limits: str = STANDARD) -> list[Posting]:
    """A table's wagers, in the order of its configuration, under the set of limits named."""
    sets = {each["name"]: each["wagers"] for each in config.get("limits", [])}
    changed = {
        name: {"min": low, "max": high} for name, (low, high, *_) in sets.get(limits, {}).items()
    }
    is_dice_game = GAMES[config["game"]].main_wager is None
    return [
        _posting(
            {**wager, **changed.get(wager["name"], {})},
            description_of(wager) if is_dice_game else None,
        )
        for wager in config["wagers"]
    ]


def posted_dollars(cents: int) -> str:
    return dollars(cents).removesuffix(".00")


def _posting(wager: Config, description: Description | None) -> Posting:
    name, kind = wager["name"], kind_of(wager)
    own = None if name in WORDS else description
    words = words_of(own) if own else WORDS[name]
    pays = _pays(wager, kind, words)
    options = {option: wager.get(option, each[0]) for option, each in kind.options.items()}
    markers = markers_of(description, kind, pays) if description else ()
    lines = tuple(_lines(pays, words, own))
    return Posting(
        name=name,
        title=words.title,
        heading=words.heading,
        levels=words.levels,
        pays=lines,
        paytable=wager.get("paytable"),
        min=wager["min"],
        max=wager["max"],
        max_win=wager.get("max_win"),
        limits=f"{posted_dollars(wager['min'])} to {posted_dollars(wager['max'])}",
        notes=_notes(wager, lines, "per wager" if description else "per player, per round"),
        rules=(*words.rules, *(said[options[key]] for key, said in words.by_option.items())),
        is_own=bool(own),
        by_name=bool(own and own.by_name),
        markers=markers,
        tracks=tracks_of(description, kind) if description else (),
        legend=tuple(each for each in markers if own and not each.odds),
    )


def _lines(
    pays: Mapping[int, Pay], words: WagerWords, own: Description | None
) -> Iterator[PostedPay]:
    """The best first. An own wager's equal awards share a line."""
    ranked = sorted(pays, reverse=True)
    for _, run in groupby(ranked, lambda level: pays[level].stakes_returned if own else level):
        top, *lower = levels = tuple(run)
        markers = [own.markers[level - 1] for level in levels] if own and own.by_name else []
        if markers:
            said = any_of(markers)
        else:
            said = f"{lower[-1]} to {words.levels[top]}" if lower else words.levels[top]
        names = tuple(each.name for each in in_spoken_order(markers))
        yield PostedPay(top, said, str(pays[top]), levels, names)


def _pays(wager: Config, kind: WagerKind, words: WagerWords) -> Mapping[int, Pay]:
    pays = _EVEN_MONEY if kind.even_money else paytable_for(wager, kind.top_level).pays
    if words.only_to:
        return {level: Pay(pay.stakes_returned - 1, "to") for level, pay in pays.items()}
    return pays


def _notes(wager: Config, lines: tuple[PostedPay, ...], each: str) -> tuple[str, ...]:
    notes = []
    if wager.get("max_win"):
        notes.append(f"Maximum win: {posted_dollars(wager['max_win'])} {each}.")
    if any(line.odds.endswith("for 1") for line in lines):
        notes.append('Odds "for 1" include your stake.')
    return tuple(notes)
