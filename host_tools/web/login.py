"""The staff's way in and out, and the page that sets their password."""

import asyncio
import re

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from host_tools.errors import UserError
from host_tools.web.access import address_of, give_token, read_form, require_staff, token_of
from host_tools.web.pages import templates
from host_tools.web.staff import SESSION_SECONDS, SHORTEST_PASSWORD, Staff

router = APIRouter()


@router.get("/login")
async def login_page(request: Request, link: str = "") -> Response:
    if link and request.app.state.staff.use_link(link):
        return _let_in(request)
    return _page(request, "login.html", "That link no longer works." if link else None)


@router.post("/login")
async def log_in(request: Request) -> Response:
    refusal = await _refusal(request, (await read_form(request)).get("password", ""))
    return _page(request, "login.html", refusal) if refusal else _let_in(request)


@router.post("/logout")
async def log_out(request: Request) -> Response:
    request.app.state.staff.end_session(token_of(request, "staff"))
    return RedirectResponse("/login", 303)


@router.get("/password", dependencies=[Depends(require_staff)])
async def password_page(request: Request) -> Response:
    return _page(request, "password.html", None)


@router.post("/password", dependencies=[Depends(require_staff)])
async def set_password(request: Request) -> Response:
    staff: Staff = request.app.state.staff
    form = await read_form(request)
    try:
        if staff.has_password and (refusal := await _refusal(request, form.get("password", ""))):
            raise UserError(refusal)
        if form.get("new") != form.get("again"):
            raise UserError("The two new passwords differ.")
        await asyncio.to_thread(staff.set_password, form.get("new", ""))
    except (UserError, OSError) as error:
        return _page(request, "password.html", str(error))
    return _let_in(request)


async def _refusal(request: Request, password: str) -> str | None:
    staff: Staff = request.app.state.staff
    if not staff.guesses.take(address_of(request)):
        return "Too many tries. Wait half a minute."
    if not await asyncio.to_thread(staff.is_password, password):
        return "That is not the password."
    staff.guesses.forgive(address_of(request))
    return None


def _let_in(request: Request) -> Response:
    wanted = request.query_params.get("next", "")
    is_local = re.fullmatch(r"(/[\w .-]+)+", wanted)
    response = RedirectResponse(wanted if is_local else "/", 303)
    give_token(request, response, "staff", request.app.state.staff.begin_session(), SESSION_SECONDS)
    return response


def _page(request: Request, name: str, refusal: str | None) -> Response:
    context = {"refusal": refusal, "shortest": SHORTEST_PASSWORD}
    return templates.TemplateResponse(request, name, context, 403 if refusal else 200)
