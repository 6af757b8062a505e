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
from host_tools.web.pit_titles import titled

_OVERSEERS = [Depends(require_role("supervisor", "pit", "auditor"))]
_MOST_LINES = 50

router = APIRouter()
router.include_router(feed.router)
router.include_router(sign.router)
router.include_router(pit_hands.router, dependencies=_OVERSEERS)


@router.get("/pit", dependencies=_OVERSEERS)
async def pit_page(request: Request, alarms: str = "") -> Response:
    state = request.app.state
    if not hasattr(state, "books"):
        state.books = Books(state.site.database, state.site.keys)
    today, audit = state.books.today.latest(), state.books.audit.latest()
    day = today.value if today else None
    report, warnings, watches = day or (None, [], {})
    audits = audit.value if audit and audit.value else []
    zone = report.scope.zone if report else UTC
    exceptions = sorted(report.exceptions if report else [], key=_moment, reverse=True)
    cards = cards_of(state.site, day, audits[1:])
    history = [(card.title, span) for card in cards for span in card.history]
    history.sort(key=lambda each: (each[1].stands, each[1].began.time or 0))
    standing = sum(span.stands for _, span in history)
    context = {
        "exceptions": [
            titled(line, watches[line["journal"]].postings) for line in exceptions[:_MOST_LINES]
        ],
        "cards": [card for card in cards if not card.is_only_history],
        "history": history[::-1][: None if alarms == "all" else standing + _MOST_LINES],
        "alarm_count": len(history),
        "log_error": state.site.alarm_log.error,
        "today": today,
        "report": report,
        "warnings": warnings,
        "audit": audit,
        "whole": audits[0] if audits[1:] else None,  # with no journal yet, nothing is wrong
        "zone": zone,
        "wording": wording,
        "clock": lambda time, estimated=False: time_in_words(iso_time(time, zone), estimated),
    }
    return templates.TemplateResponse(request, "pit.html", context)


def _moment(line: Event) -> tuple[datetime, int]:
    return datetime.fromisoformat(line["time"]), line["record"]
