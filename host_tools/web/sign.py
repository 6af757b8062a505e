"""A table's full-screen sign. It needs no login, so it is given no stake and no credit meter."""

from typing import Any, NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.outcomes import Outcome
from host_tools.rules import Config
from host_tools.rules.craps.description import Need
from host_tools.rules.craps.needs_in_words import all_of
from host_tools.sign import GAME_TITLES, Posting, postings_of
from host_tools.sign.board import Light
from host_tools.sign.postings import posted_dollars
from host_tools.table_file.catalog import GAMES
from host_tools.web.pages import templates
from host_tools.web.shift import View, bar_in, limits_in
from host_tools.web.site import LiveTable, Site, wagers_in

router = APIRouter()

_ROLLS = 8
_WINNERS = 4
_LONGEST_LINE = 80  # of a paytable; markers that share a longer one get a line each
_MARKER_TITLES = {"puck": "Point", "start": "First cards", "turn": "Seat in play"}


class Marker(NamedTuple):
    name: str
    title: str
    lamps: list[tuple[str, bool]]  # its label, and whether it is lit


class Panel(NamedTuple):
    posting: Posting
    is_open: bool
    markers: list[Marker]
    complete: set[str]  # the markers that are lit
    spots_at: dict[int, list[int]]  # the spots with a live wager, by the `level` of their pay line


class Winner(NamedTuple):
    spot: int
    wager: str
    level: str
    win: str


@router.get("/sign/{name}")
async def sign_page(request: Request, name: str) -> Response:
    site: Site = request.app.state.site
    found = [table] if (table := site.table(name)) else site.named(name)
    # A table that has not answered yet has no name, and may turn out to be this one.
    if not found and all(each.config for each in site.tables()):
        raise HTTPException(404, f"This server has no table {name}.")
    context: dict[str, Any] = {"name": name}
    if len(found) > 1:
        context["namesakes"] = [each.key_id for each in found]
    elif found and (config := found[0].config):
        context |= _context(found[0], config)
    return templates.TemplateResponse(request, "sign.html", context, 409 if found[1:] else 200)


def winner_of(win: Outcome, postings: list[Posting]) -> Winner:
    posting = postings[win.slot >> SPOT_BITS]
    level = "" if posting.name == "asia-poker" else posting.levels[win.level]
    if posting.by_name:
        level = posting.markers[win.level - 1].words
    amount = posted_dollars(win.returned - win.stake)
    return Winner((win.slot & SPOT_MASK) + 1, posting.title, level, amount)


def _context(table: LiveTable, config: Config) -> dict[str, Any]:
    view = table.view if table.connected else None
    postings = postings_of(config, limits_in(view))
    is_dice_game = GAMES[config["game"]].main_wager is None
    return {
        "name": config["table"],
        "game": GAME_TITLES[config["game"]],
        "place": "Spot" if is_dice_game else "Seat",
        "longest_line": _LONGEST_LINE,
        "in_reach": table.connected,
        "is_live": view is not None,
        "knows_limits": view is not None or "limits" not in config,
        "call": _call(view),
        "markers": _game_markers(view, config),
        "panels": [_panel(view, index, each) for index, each in enumerate(postings)],
        "rolls": table.rolls[::-1][:_ROLLS] if is_dice_game else None,
        "is_voided": is_dice_game and _last_throw(table) == "void",
        "winners": [winner_of(win, postings) for win in table.wins[::-1][:_WINNERS]],
    }


def _last_throw(table: LiveTable) -> str | None:
    kinds = (event["type"] for event in reversed(table.recent))
    return next((kind for kind in kinds if kind in ("roll", "void")), None)


def _call(view: View | None) -> str:
    if view is None or view["door"]:
        return "Play is suspended"
    if bar := bar_in(view):
        return bar
    if view["closed"]:
        return "No more bets"
    return "Place your bets" if any(view["open"]) else "Game in progress"


def _panel(view: View | None, index: int, posting: Posting) -> Panel:
    line_of = {level: pay.level for pay in posting.pays for level in pay.levels}
    spots_at: dict[int, list[int]] = {}
    for wager in wagers_in(view) if view and posting.markers else ():
        if wager.slot >> SPOT_BITS == index and wager.level in line_of:
            spots_at.setdefault(line_of[wager.level], []).append((wager.slot & SPOT_MASK) + 1)
    signals = _signals(view, index)
    complete = {each.name for each in posting.markers if _hits(signals, each.light)}
    is_open = bool(view and view["open"][index] and not view["closed"])
    return Panel(posting, is_open, _wager_markers(posting, signals), complete, spots_at)


def _wager_markers(posting: Posting, signals: dict[str, int]) -> list[Marker]:
    """A row of its markers and one of its places, as far as the table has lamps for them.

    An own wager's markers are lit in its paytable or its legend instead.
    """

    def lamp(label: str, *lights: Light) -> list[tuple[str, bool]]:
        if any(signal not in signals for signal, _ in lights):
            return []
        hits = _hits(signals, *lights)
        words = _progress(label, hits, len(lights)) if posting.is_own else label
        is_a_marker = any(words == each.words for each in posting.markers)  # and so lit already
        return [] if is_a_marker else [(words, hits == len(lights))]

    built_in = () if posting.is_own else posting.markers
    markers = [each for marker in built_in for each in lamp(marker.name, marker.light)]
    places = [each for track in posting.tracks for each in lamp(track.event, *track.lights)]
    rows = [Marker(posting.markers[0].light[0], "Markers", markers)] if markers else []
    return [*rows, Marker("places", "Places", places)] if places else rows


def _progress(event: str, hits: int, needed: int) -> str:
    once = all_of([Need(event, 1)])
    if needed == 1:
        return once
    if event == "point":
        return f"{hits} of {needed} points made"
    return f"{once} {hits} of {needed} times"


def _hits(signals: dict[str, int], *lights: Light) -> int:
    return sum(signals.get(signal, 0) >> bit & 1 for signal, bit in lights)


def _signals(view: View | None, index: int) -> dict[str, int]:
    """The lit bits of each signal that is wired for a wager, or for the game at -1."""
    return {name: bits for name, of, bits in (view["markers"] if view else ()) if of == index}


def _game_markers(view: View | None, config: Config) -> list[Marker]:
    lit = _signals(view, -1)
    return [
        Marker(
            signal.name,
            _MARKER_TITLES[signal.name],
            [
                (label.title(), bool(lit[signal.name] >> bit & 1))
                for label, bit in signal.bits.items()
                if not signal.by_seat or bit <= config["spots"]
            ],
        )
        for signal in GAMES[config["game"]].signals
        if signal.name in lit
    ]
