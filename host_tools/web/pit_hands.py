"""The pit view's list of a table's hands, and one hand's replay.

These routes read a whole journal, so they are plain functions, which run off the event loop.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter

from fastapi import APIRouter, HTTPException, Request, Response

from firmware import commands
from host_tools.errors import UserError
from host_tools.journal.local_time import time_in_words
from host_tools.replay import Selector, find_hands, latest_hands, wording
from host_tools.replay.as_json import hand_as_json, summary_as_json
from host_tools.replay.model import Hand
from host_tools.store.database import Database
from host_tools.store.timeline import journals_of
from host_tools.web.pages import templates
from host_tools.web.pit_books import house_scope
from host_tools.web.pit_titles import Postings, postings_by_name, titled
from host_tools.web.showdown import showdown_state
from host_tools.web.sockets import Json
from host_tools.web.visits import Visits

router = APIRouter()

_LISTED = 50  # of each journal
_HELPERS = {"wording": wording, "time_in_words": time_in_words}


@router.get("/pit/hands")
def hands_page(request: Request, table: str = "", journal: str = "") -> Response:
    with _reading(request) as database:
        zone = house_scope().zone
        journals = journals_of(database, table, journal)
        hands = latest_hands(database, journals, table, _LISTED, lambda _: None)
    summaries = [summary_as_json(hand, zone) | {"unpaid": hand.unpaid} for hand in reversed(hands)]
    runs = [list(run) for _, run in groupby(summaries, itemgetter("journal", "game"))]
    context = {"table": table, "runs": runs, "zone": zone}
    return templates.TemplateResponse(request, "pit_hands.html", context | _HELPERS)


@router.get("/pit/replay")
def replay_page(request: Request, journal: str = "", hand: str = "") -> Response:
    number = hand.strip()
    with _reading(request) as database:
        if not number.isdecimal() or len(number) > 10:
            raise UserError(f"{hand[:20]!r} is not the number of a hand.")
        zone = house_scope().zone
        journals = [each for each in database.journals() if each.key_id == journal]
        found = find_hands(database, journals, Selector(hand=int(number)), lambda _: None)
        if not found:
            raise UserError(f"The journal {journal[:20]} has no hand {number}.")
    config = found[0].steps[-1].entry.config if found[0].steps else {}
    postings = postings_by_name(config)
    context = {
        "hand": titled(hand_as_json(found[0], zone), postings),
        "showdowns": _showdowns(found[0], postings) if found[0].game == "asia-poker" else {},
    }
    return templates.TemplateResponse(request, "pit_replay.html", context | _HELPERS)


def _showdowns(hand: Hand, postings: Postings) -> dict[int, dict[int, Json]]:
    """By record and seat: as a terminal tells it, which is what a dispute will be about."""
    found: dict[int, dict[int, Json]] = defaultdict(dict)
    visits = Visits()
    for step in hand.steps:
        if step.kind == commands.HAND and "classes" not in step.facts:
            continue  # cards that no deck holds
        visits.take(step.entry, step.events)
        seats = {each["spot"] for each in step.events} if step.kind == commands.SETTLE else ()
        for seat in sorted(seats):
            if showdown := visits.at(seat).showdown:
                state = showdown_state(showdown, step.entry.config, list(postings.values()))
                found[step.entry.number][seat] = state
    return found


@contextmanager
def _reading(request: Request) -> Iterator[Database]:
    try:
        path = request.app.state.site.database
        with Database(path, read_only=True) as database, database.snapshot():
            yield database
    except UserError as error:
        raise HTTPException(404, str(error)) from None
