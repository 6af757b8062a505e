"""The staff's way in and out, and the page that sets the shared password."""

import asyncio
import re

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from host_tools.errors import UserError
from host_tools.web.access import give_token, identify, read_form, require_role, token_of
from host_tools.web.logins import SHORTEST_PASSWORD
from host_tools.web.pages import templates
from host_tools.web.staff import SESSION_SECONDS, SHARED, Person, Staff

router = APIRouter()


class _Refused(UserError):
    """Words that anyone may read."""


@router.get("/login")
async def login_page(request: Request, link: str = "") -> Response:
    if link and (person := request.app.state.staff.use_link(link)):
        return _let_in(request, person)
    return _page(request, "login.html", "That link no longer works." if link else None, "link")


@router.post("/login")
async def log_in(request: Request) -> Response:
    form = await read_form(request)
    try:
        return _let_in(request, await _known(request, form.get("name", ""), form))
    except _Refused as error:
        return _page(request, "login.html", str(error))


@router.post("/logout")
async def log_out(request: Request) -> Response:
    request.app.state.staff.end_session(token_of(request, "staff"))
    return RedirectResponse("/login", 303)


@router.get("/password", dependencies=[Depends(require_role(SHARED))])
async def password_page(request: Request) -> Response:
    return _page(request, "password.html", None)


@router.post("/password", dependencies=[Depends(require_role(SHARED))])
async def set_password(request: Request) -> Response:
    staff: Staff = request.app.state.staff
    form = await read_form(request)
    try:
        if staff.has_password:
            await _known(request, SHARED, form)
        if form.get("new") != form.get("again"):
            return _page(request, "password.html", "The two new passwords differ.", "again")
        person = await asyncio.to_thread(staff.set_password, form.get("new", ""))
    except _Refused as error:
        return _page(request, "password.html", str(error))
    except (UserError, OSError) as error:
        return _page(request, "password.html", str(error), "new")
    return _let_in(request, person)


async def _known(request: Request, name: str, form: dict[str, str]) -> Person:
    try:
        person = await identify(request, name, form.get("password", ""))
    except HTTPException as error:
        raise _Refused(error.detail) from None
    if not person:
        raise _Refused(
            f"That is not the password{'' if name in ('', SHARED) else ' of that login'}."
        )
    return person


def _let_in(request: Request, person: Person) -> Response:
    wanted = request.query_params.get("next", "")
    is_local = re.fullmatch(r"(/[\w .-]+)+", wanted)
    response = RedirectResponse(wanted if is_local else "/", 303)
    # Or the session that this one replaces would outlive its logout, and its pairing codes too.
    request.app.state.staff.end_session(token_of(request, "staff"))
    token = request.app.state.staff.begin_session(person)
    give_token(request, response, "staff", token, SESSION_SECONDS)
    return response


def _page(request: Request, name: str, refusal: str | None, field: str = "password") -> Response:
    """The refusal is shown beside the field."""
    context = {"refusal": refusal, "at_fault": field, "shortest": SHORTEST_PASSWORD}
    return templates.TemplateResponse(request, name, context, 403 if refusal else 200)
