"""`lammer export` over HTTP, a page at a time, for a casino's management system."""

from contextlib import closing
from dataclasses import asdict
from itertools import islice

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse

from host_tools.errors import UserError
from host_tools.export.rows import BadCursor, StaleCursor, rows_after
from host_tools.journal.entries import Gap
from host_tools.store.database import Database
from host_tools.web.access import require_role
from host_tools.web.pit_books import house_scope

router = APIRouter()

MOST_ROWS = 50_000


@router.get("/feed", dependencies=[Depends(require_role("pit", "auditor"))])
def feed(request: Request, after: str = "", limit: str = "1000") -> JSONResponse:
    """It reads the whole database, so it is a plain function, which runs off the event loop."""
    if not (limit.isdecimal() and len(limit) < 10 and 0 < int(limit) <= MOST_ROWS):
        return JSONResponse({"error": f"The limit is 1 to {MOST_ROWS}, not {limit[:20]!r}."}, 400)
    count, gaps = int(limit), list[Gap]()
    try:
        with (
            Database(request.app.state.site.database, read_only=True) as database,
            database.snapshot(),
            closing(rows_after(database, after, house_scope().zone, gaps.append)) as found,
        ):
            rows = list(islice(found, count + 1))
    except UserError as error:
        status = {BadCursor: 400, StaleCursor: 409}.get(type(error), 503)
        return JSONResponse({"error": str(error)}, status)
    page = rows[:count]
    cursor = page[-1]["cursor"] if page else after or None
    more = len(rows) > count
    return JSONResponse(
        {"rows": page, "cursor": cursor, "more": more, "gaps": [*map(asdict, gaps)]}
    )
