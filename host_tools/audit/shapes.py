"""The JSON that tables sign. A signature proves who wrote it, not that it makes sense."""

from typing import Literal, TypeVar

from pydantic import BaseModel, NonNegativeInt, PositiveInt, ValidationError

from firmware.commands import SPOT_BITS, SPOT_MASK
from host_tools.audit.places import Place
from host_tools.rules import Refusal
from host_tools.rules.limits import STANDARD


class _Shape(BaseModel, strict=True):
    pass


class Supervisor(_Shape):
    win_over: int
    tax_win: int
    tax_odds: int


class Terms(_Shape):
    name: str
    min: int
    max: int
    paytable: str = "even"
    pays: dict[str, str] = {}
    opens: str = ""
    wheel: str = ""
    declare_up_to: str = ""
    max_win: PositiveInt | None = None


class StaffTerms(_Shape):
    required: bool = False


class CreditTerms(_Shape):
    enabled: bool = True
    key_over: int | None = None


class NamedLimits(_Shape):
    name: str
    wagers: dict[str, tuple[int, int, int]]


class Setup(_Shape):
    """The text of a `config` record."""

    table: str
    game: str
    spots: int
    wagers: list[Terms]
    supervisor: Supervisor
    staff: StaffTerms | None = None
    credits: CreditTerms = CreditTerms()
    limits: list[NamedLimits] = []


class Places(dict[int, Place]):
    """By slot. Raises Refusal for one that the table lacks."""

    def __init__(self, setup: Setup) -> None:
        for index, terms in enumerate(setup.wagers):
            for spot in range(min(setup.spots, SPOT_MASK + 1)):
                self[index << SPOT_BITS | spot] = spot + 1, terms.name

    def __missing__(self, slot: int) -> Place:
        raise Refusal(f"this table has no slot {slot}")


class StatedShift(_Shape):
    open: bool | None = None
    dealer: PositiveInt | None = None
    supervisor: PositiveInt | None = None
    limits: str = STANDARD
    barred: Literal["table-closed", "no-dealer"] | None = None


class Head(_Shape):
    """The text of a statement."""

    number: NonNegativeInt
    tag: str
    acked_number: NonNegativeInt
    size: PositiveInt
    locked: str | None
    meters: dict[str, list[int]] | None
    credits: list[int] | None = None
    due: list[NonNegativeInt] | None = None  # for each wager, a bit for each spot
    shift: StatedShift | None = None


Shape = TypeVar("Shape", bound=_Shape)


def parse(shape: type[Shape], text: str | bytes) -> Shape:
    """Raises ValueError, naming the first thing that is wrong."""
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(": ".join([*map(str, first["loc"]), first["msg"]])) from None
