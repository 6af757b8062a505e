"""The pages' templates, which escape all that they are given."""

from pathlib import Path

from fastapi.templating import Jinja2Templates
from jinja2 import Environment, FileSystemLoader

from host_tools.output.money import dollars
from host_tools.web.access import is_staff

STATIC = Path(__file__).with_name("static")

_environment = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters["dollars"] = dollars
_environment.globals["is_staff"] = is_staff
templates = Jinja2Templates(env=_environment)
