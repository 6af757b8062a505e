"""Who is asking: the checks that the staff's pages and sockets use."""

import asyncio
import hashlib
from base64 import b64decode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from fastapi import HTTPException, Request, Response, WebSocket, WebSocketDisconnect
from starlette.requests import HTTPConnection

from host_tools.errors import UserError
from host_tools.web.limits import MAX_MESSAGE_BYTES
from host_tools.web.sockets import GuardedSocket
from host_tools.web.staff import SHARED, Person, Staff

AT_TABLE = ("dealer", "supervisor")  # the roles that may order a table

# Release 0.1.0 sent any client from these to the login page.
_FIRST_PAGES = ("/dealer", "/pit", "/pit/hands", "/pit/replay", "/table", "/password")
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="Lammer", charset="UTF-8"'}


def person_of(connection: HTTPConnection) -> Person | None:
    """Whose session this is. While the logins cannot be read, it is nobody's."""
    staff: Staff = connection.app.state.staff
    with suppress(UserError, OSError):
        return staff.session(token_of(connection, "staff"))
    return None


def person_at(websocket: WebSocket) -> Person:
    if not (person := person_of(websocket)):
        raise WebSocketDisconnect
    return person


def has_role(connection: HTTPConnection, *roles: str) -> bool:
    person = person_of(connection)
    return bool(person and person.may(*roles))


def require_role(*roles: str) -> Callable[[Request], Awaitable[Person]]:
    """A dependency that gives the person, by their session or a named login's Basic credentials.

    The shared password has every role. With no login, a browser is sent to the login page and a
    program gets 401. Another role gets 403, and too many guesses 429.
    """

    async def check(request: Request) -> Person:
        person = person_of(request) or await _by_basic(request)
        if not person.may(*roles):
            raise HTTPException(403, f"This page is not for the {person.role} role.")
        return person

    return check


async def _by_basic(request: Request) -> Person:
    scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
    path = request.url.path
    if not scheme and ("text/html" in request.headers.get("accept", "") or path in _FIRST_PAGES):
        raise HTTPException(
            303, "Log in first.", {"Location": f"/login?{urlencode({'next': path})}"}
        )
    name = password = ""
    if scheme.lower() == "basic" and len(encoded) <= MAX_MESSAGE_BYTES:
        with suppress(ValueError):
            name, _, password = b64decode(encoded).decode().partition(":")
    is_named = name.strip().lower() not in ("", SHARED)
    if is_named and (person := await identify(request, name, password)):
        return person
    raise HTTPException(401, "Give a login's name and password.", _CHALLENGE)


async def identify(request: Request, name: str, password: str) -> Person | None:
    """One guess. No name means the shared password."""
    staff: Staff = request.app.state.staff
    if not staff.guesses.take(address_of(request)):
        raise HTTPException(429, "Too many tries. Wait half a minute.", {"Retry-After": "30"})
    person = await asyncio.to_thread(staff.identify, name.strip().lower() or SHARED, password)
    if person:
        staff.guesses.forgive(address_of(request))
    return person


async def accept_staff_socket(websocket: WebSocket) -> GuardedSocket:
    """For those who may order a table, while they may. Raises WebSocketDisconnect otherwise."""
    socket = GuardedSocket(websocket, lambda: has_role(websocket, *AT_TABLE))
    await socket.accept()
    return socket


def token_of(connection: HTTPConnection, role: str) -> str:
    return connection.cookies.get(_cookie_name(connection, role), "")


def give_token(request: Request, response: Response, role: str, token: str, seconds: int) -> None:
    secure = request.url.scheme == "https"
    name = _cookie_name(request, role)
    response.set_cookie(name, token, seconds, secure=secure, httponly=True, samesite="strict")


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def read_form(request: Request) -> dict[str, str]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            raise HTTPException(413, f"A form has at most {MAX_MESSAGE_BYTES} bytes.")
    return dict(parse_qsl(body.decode(errors="replace")))


def _cookie_name(connection: HTTPConnection, role: str) -> str:
    """Cookies ignore ports, so two servers on one computer must not use the same names."""
    folder = bytes(connection.app.state.site.state_folder.absolute())
    return f"lammer-{role}-{hashlib.sha256(folder).hexdigest()[:8]}"
