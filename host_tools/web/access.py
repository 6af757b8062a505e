"""Who is asking: the checks that the staff's pages and sockets use."""

import hashlib
from urllib.parse import parse_qsl, urlencode

from fastapi import HTTPException, Request, Response, WebSocket
from starlette.requests import HTTPConnection

from host_tools.web.limits import MAX_MESSAGE_BYTES
from host_tools.web.sockets import GuardedSocket


def is_staff(connection: HTTPConnection) -> bool:
    return bool(connection.app.state.staff.has_session(token_of(connection, "staff")))


async def require_staff(request: Request) -> None:
    """A dependency that sends anyone else to the login page."""
    if not is_staff(request):
        login = "/login?" + urlencode({"next": request.url.path})
        raise HTTPException(303, "Log in first.", {"Location": login})


async def accept_staff_socket(websocket: WebSocket) -> GuardedSocket:
    """Raises WebSocketDisconnect for anyone else. The socket closes when the session ends."""
    socket = GuardedSocket(websocket, lambda: is_staff(websocket))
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
