"""The pages' templates, which escape all that they are given."""

import secrets
from pathlib import Path

from fastapi import Request
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, FileSystemLoader

from host_tools.output.money import dollars
from host_tools.web.access import AT_TABLE, has_role, person_of
from host_tools.web.staff import SHARED

STATIC = Path(__file__).with_name("static")
_ROLES = {
    "/table": AT_TABLE,
    "/dealer": AT_TABLE,
    "/pit": ("supervisor", "pit", "auditor"),
}


def menu_of(request: Request) -> list[tuple[str, str]]:
    """The links that this person can follow. The first is their home page."""
    return [
        (title, path)
        for title, path in request.app.state.links
        if path not in _ROLES or has_role(request, *_ROLES[path])
    ]


_environment = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters["dollars"] = dollars
_environment.globals.update(person_of=person_of, has_role=has_role, menu_of=menu_of, SHARED=SHARED)
_environment.globals["nonce"] = secrets.token_urlsafe
templates = Jinja2Templates(env=_environment)
