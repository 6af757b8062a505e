"""The messages that the page may send."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from host_tools.errors import UserError
from host_tools.web.orders import signed
from host_tools.web.site import LiveTable
from host_tools.web.virtual.table import VirtualTable

LONGEST_LINE = 200


class _Action(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _Chip(_Action):
    do: Literal["chip"]
    spot: int
    wager: str
    on: bool | None = None  # by default, the other way: a page cannot know before its answer


class _Press(_Action):
    do: Literal["press"]
    key: str = Field(pattern=r"^[0-9A-D*#]$")
    panel: Literal[1, 2] | None = None  # by default, the one that takes the dice


class _Switch(_Action):
    do: Literal["switch"]
    name: Literal["key", "door", "power", "host"]
    on: bool | None = None


class _Enter(_Action):
    do: Literal["enter"]
    line: str


class _Hand(_Action):
    do: Literal["hand"]
    seat: str = Field(pattern=r"^([1-9]|dealer)$")
    cards: str = Field(pattern=r"^[0-9A-Za-z /]{1,40}$")


_Any = _Chip | _Press | _Switch | _Enter | _Hand
_ACTIONS: TypeAdapter[_Any] = TypeAdapter(Annotated[_Any, Field(discriminator="do")])


def act(table: VirtualTable, host: LiveTable, message: object, by: str) -> None:
    """Carry out one message. Raises ValidationError or UserError to refuse it."""
    match _ACTIONS.validate_python(message):
        case _Chip(spot=spot, wager=wager, on=on):
            table.set_chip(spot, wager, on)
        case _Press(key=key, panel=panel):
            table.press(key, panel)
        case _Switch(name=name, on=on):
            table.set_switch(name, on)
        case _Enter(line=line):
            if len(line) > LONGEST_LINE or not (line.isascii() and line.isprintable()):
                raise UserError(f"a line is at most {LONGEST_LINE} printable ASCII characters")
            table.enter(line)
        case _Hand(seat=seat, cards=cards):
            if not host.connected:
                raise UserError("picked cards go through the host, which has no link. Key them")
            line = signed(f"hand {seat} {cards}", by, host.view)
            if refusal := host.worker.command(line).result():
                raise UserError(refusal)
