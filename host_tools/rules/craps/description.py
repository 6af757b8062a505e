"""What a craps wager is: its markers, when it opens and what ends it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from firmware.descriptions import BUILT_IN
from host_tools.errors import UserError
from host_tools.rules.config import Config
from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import FACES, POINT_NUMBERS, Throw

ENDS = ("seven", "seven-out")
# All that a need can ask for. In crapless craps, every total but 7 is a point.
EVENTS = frozenset(
    {"point"}
    | {event for total in POINT_NUMBERS["crapless"] for event in (f"{total}", f"point {total}")}
    | {f"{a}-{b}" for a, b in combinations_with_replacement(FACES, 2) if a + b != 7}
)
_NAME = r"(?!none$)[!-~]{1,24}"  # it reaches terminals, where "none" is a loss


class Need(NamedTuple):
    event: str  # "8", "2-6", "point 8" or "point"
    times: int


class Marker(NamedTuple):
    name: str
    needs: tuple[Need, ...]


@dataclass(frozen=True)
class Description:
    """Paid by name, the markers run from the least award to the best, and level N is the Nth."""

    name: str
    title: str
    opens: Window
    ends: str
    by_name: bool
    markers: tuple[Marker, ...]


def events_of(throw: Throw) -> tuple[str, ...]:
    """Every event that `throw` is."""
    rolled = (f"{throw.total}", "{}-{}".format(*throw.pair))
    return (*rolled, "point", f"point {throw.total}") if throw.makes_point else rolled


def description_of(wager: Config) -> Description:
    """Of one of a configuration's wagers, built in or not. Raises UserError if it is malformed."""
    name = wager["name"]
    if name in BUILT_IN:
        if wager.keys() & {"markers", "ends", "by"}:
            raise UserError(f"{name} is built in, and takes no description")
        _, opens, ends, markers = BUILT_IN[name]
        title = "Fire Bet" if name == "fire" else name.replace("-", " ").title()
        allowed = (opens, "after-seven") if name == "hot-roller" else (opens,)
        opens = _one_of(allowed, {"opens": opens, **wager}, "opens")
        return Description(name, title, Window(opens), ends, False, _markers(name, markers))

    if not isinstance(wager.get("markers"), str):
        raise UserError(f"the host has no rules for the wager {name!r}")
    return Description(
        name,
        str(wager.get("title", name)),
        Window(_one_of(tuple(Window), wager, "opens")),
        _one_of(ENDS, wager, "ends"),
        _one_of(("count", "name"), wager, "by") == "name",
        _markers(name, wager["markers"]),
    )


def _one_of(allowed: tuple[str, ...], wager: Config, key: str) -> str:
    if wager.get(key) not in allowed:
        raise UserError(f"{wager['name']} {key} {' or '.join(allowed)}, not {wager.get(key)!r}")
    return str(wager[key])


@lru_cache  # each event that names a level asks
def _markers(wager: str, text: str) -> tuple[Marker, ...]:
    markers = []
    for each in text.split(";"):
        name, _, needs = each.partition("=")
        marker = Marker(name, tuple(_need(wager, need) for need in needs.split(",")))
        if not re.fullmatch(_NAME, name):
            raise UserError(f"{wager}: {name!r} is not a marker's name")
        if len(dict(marker.needs)) < len(marker.needs):
            raise UserError(f"{wager}: the marker {name!r} names an event twice")
        markers.append(marker)
    if len(dict(markers)) < len(markers):
        raise UserError(f"{wager}: each marker needs a name of its own")
    return tuple(markers)


def _need(wager: str, text: str) -> Need:
    match = re.fullmatch(r"(.*?)(?: x([1-9][0-9]{0,2}))?", text)
    if not match or match[1] not in EVENTS:
        raise UserError(f"{wager}: {text!r} is not a need")
    return Need(match[1], int(match[2] or 1))
