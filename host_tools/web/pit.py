"""The pit view: every synced table on one page. `router` also has replays, signs and the feed."""

from datetime import UTC, datetime

from fastapi import APIRouter, Depends, Request, Response

from host_tools.journal.events import Event
from host_tools.journal.local_time import iso_time, time_in_words
from host_tools.report import wording
from host_tools.web import feed, pit_hands, sign
from host_tools.web.access import require_role
from host_tools.web.pages import templates
from host_tools.web.pit_books import Books
from host_tools.web.pit_cards import cards_of

_OVERSEERS = [Depends(require_role("supervisor", "pit", "auditor"))]
_MOST_EXCEPTIONS = 50

router = APIRouter()
router.include_router(feed.router)
router.include_router(sign.router)
router.include_router(pit_hands.router, dependencies=_OVERSEERS)


@router.get("/pit", dependencies=_OVERSEERS)
async def pit_page(request: Request) -> Response:
    state = request.app.state
    if not hasattr(state, "books"):
        state.books = Books(state.site.database, state.site.keys)
    today, audit = state.books.today.latest(), state.books.audit.latest()
    report, warnings = today.value if today and today.value else (None, [])
    audits = audit.value if audit and audit.value else []
    zone = report.scope.zone if report else UTC
    exceptions = sorted(report.exceptions if report else [], key=_moment, reverse=True)
    context = {
        "exceptions": exceptions[:_MOST_EXCEPTIONS],
        "cards": cards_of(state.site, report, audits[1:]),
        "today": today,
        "report": report,
        "warnings": warnings,
        "audit": audit,
        "whole": audits[0] if audits[1:] else None,  # with no journal yet, nothing is wrong
        "zone": zone,
        "wording": wording,
        "clock": lambda time: time_in_words(iso_time(time, zone)),
    }
    return templates.TemplateResponse(request, "pit.html", context)


def _moment(line: Event) -> tuple[datetime, int]:
    return datetime.fromisoformat(line["time"]), line["record"]
