"""A table's full-screen sign. It needs no login, so it is given no stake and no credit meter."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.outcomes import Outcome
from host_tools.rules import Config
from host_tools.sign import GAME_TITLES, Posting, postings_of
from host_tools.sign.postings import posted_dollars
from host_tools.table_file.catalog import GAMES, WAGERS, Signal
from host_tools.web.pages import templates
from host_tools.web.shift import View, bar_in, limits_in
from host_tools.web.site import LiveTable, Site, wagers_in

router = APIRouter()

_ROLLS = 9
_WINNERS = 4
_MARKER_TITLES = {"puck": "Point", "start": "First cards", "turn": "Seat in play"}


class Marker(NamedTuple):
    name: str
    title: str
    lamps: list[tuple[str, bool]]  # its label, and whether it is lit


class Panel(NamedTuple):
    posting: Posting
    is_open: bool
    markers: list[Marker]
    spots_at: dict[int, list[int]]  # the spots with a live wager, by its level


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
    level = "" if WAGERS[posting.name].even_money else posting.levels[win.level]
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
        "in_reach": table.connected,
        "is_live": view is not None,
        "knows_limits": view is not None or "limits" not in config,
        "call": _call(view),
        "markers": _markers(view, -1, GAMES[config["game"]].signals, config),
        "panels": [_panel(view, index, each, config) for index, each in enumerate(postings)],
        "rolls": table.rolls[::-1][:_ROLLS] if is_dice_game else None,
        "winners": [winner_of(win, postings) for win in table.wins[::-1][:_WINNERS]],
    }


def _call(view: View | None) -> str:
    if view is None or view["door"]:
        return "Play is suspended"
    if bar := bar_in(view):
        return bar
    if view["closed"]:
        return "No more bets"
    return "Place your bets" if any(view["open"]) else "Game in progress"


def _panel(view: View | None, index: int, posting: Posting, config: Config) -> Panel:
    kind = WAGERS[posting.name]
    spots_at: dict[int, list[int]] = {}
    for wager in wagers_in(view) if view and kind.has_progress else ():
        if wager.slot >> SPOT_BITS == index:
            spots_at.setdefault(wager.level, []).append((wager.slot & SPOT_MASK) + 1)
    is_open = bool(view and view["open"][index])
    return Panel(posting, is_open, _markers(view, index, kind.markers, config), spots_at)


def _markers(
    view: View | None, index: int, signals: Iterable[Signal], config: Config
) -> list[Marker]:
    lit = {name: bits for name, owner, bits in (view["markers"] if view else ()) if owner == index}
    return [
        Marker(
            signal.name,
            _MARKER_TITLES.get(signal.name, signal.name.title()),
            [
                (label.title(), bool(lit[signal.name] >> bit & 1))
                for label, bit in signal.bits.items()
                if not signal.by_seat or bit <= config["spots"]
            ],
        )
        for signal in signals
        if signal.name in lit
    ]
