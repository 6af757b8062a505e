"""The web server: its routes put together, and its running."""

import ipaddress
import signal
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import APIRouter, FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from host_tools.errors import UserError
from host_tools.files.text_files import read_bytes
from host_tools.web import dealer, login, pair_form, pit, terminal
from host_tools.web.access import person_of
from host_tools.web.gate import Gate
from host_tools.web.limits import MAX_MESSAGE_BYTES
from host_tools.web.pages import STATIC, menu_of, templates
from host_tools.web.pairings import Pairings
from host_tools.web.site import Site
from host_tools.web.staff import Staff

_GOODBYE_SECONDS = 3
_MAX_CERTIFICATE_BYTES = 1 << 20


def create_app(site: Site, extra_routers: Iterable[APIRouter] = ()) -> FastAPI:
    """`app.state.links` is the staff's menu, as (title, path). Its first is the home page."""
    app = FastAPI(openapi_url=None)
    app.state.site = site
    app.state.staff = Staff(site.state_folder)
    app.state.pairings = Pairings(site.state_folder)
    app.state.links = [("Dealer", "/dealer"), ("Pit", "/pit")]
    app.state.names = {"localhost"}
    app.add_middleware(Gate, names=app.state.names)
    app.add_exception_handler(HTTPException, _error_page)
    app.add_exception_handler(UserError, _trouble)
    app.add_exception_handler(WebSocketDisconnect, _hang_up)
    app.mount("/static", StaticFiles(directory=STATIC))
    own_routers = (each.router for each in (login, pair_form, dealer, terminal, pit))
    for router in (*extra_routers, *own_routers):
        app.include_router(router)
    app.add_api_route("/", _home)
    return app


def run_server(
    app: FastAPI, host: str = "127.0.0.1", port: int = 8000, certificate: Path | None = None
) -> None:
    """Print the address and the way in, then serve until a signal. Port 0 takes any free one."""
    if certificate and certificate.exists():  # OpenSSL would read to any length
        read_bytes(certificate, "certificate", _MAX_CERTIFICATE_BYTES)
    config = uvicorn.Config(
        app,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=_GOODBYE_SECONDS,
        ssl_certfile=certificate,
    )
    try:
        config.load()
    except OSError as error:
        raise UserError(f"{certificate} is not a PEM certificate and its key: {error}.") from None
    with _listen(host, port) as listener:
        app.state.names.add(host.lower())
        _announce(app.state.staff, listener, is_encrypted=certificate is not None)
        # uvicorn raises the signal again as it ends, and the caller still has tables to close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise UserError(f"Cannot listen on {host} port {port}: {cause}. See --port.") from None


def _announce(staff: Staff, listener: socket.socket, is_encrypted: bool) -> None:
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    name = "localhost" if bound.is_unspecified else f"[{host}]" if ":" in host else host
    address = f"{'https' if is_encrypted else 'http'}://{name}:{port}"
    lines = [f"Serving on {address} until Ctrl-C. Players' terminals open {address}/terminal"]
    if staff.first_link:
        lines.append(f"Staff: this link logs you in once: {address}/login?link={staff.first_link}")
    elif not staff.has_password:
        lines.append("Staff: log in by name. See `lammer logins`.")
    else:
        lines.append(f"Staff: log in with your password. If it is lost, delete {staff.path}")
    if not bound.is_loopback and not is_encrypted:
        lines.append("Warning: with no --certificate, the network can read passwords and bets.")
    print("\n".join(lines), flush=True)


async def _home(request: Request) -> Response:
    links = menu_of(request) if person_of(request) else request.app.state.links
    return RedirectResponse(links[0][1], 303)


async def _error_page(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    context = {"detail": error.detail}
    return templates.TemplateResponse(
        request, "error.html", context, error.status_code, error.headers
    )


async def _trouble(request: Request, error: Exception) -> Response:
    """Such as a damaged file. Its path is for the operator, not for whoever asks."""
    print(error, file=sys.stderr, flush=True)
    return await _error_page(request, HTTPException(503, "The server has a fault. See its output."))


async def _hang_up(_: WebSocket, __: Exception) -> None:
    """A socket that has closed needs no answer."""
