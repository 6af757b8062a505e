"""What each of a craps wager's shared lamps stands for, so that a page can draw any wager."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from host_tools.rules.craps.description import Description
from host_tools.rules.craps.needs_in_words import all_of
from host_tools.rules.paytable import Pay
from host_tools.table_file.catalog import WagerKind

Light = tuple[str, int]  # a signal of the wager, and a bit of it

_PLACE_SIGNALS = ("places", "pairs")


@dataclass(frozen=True)
class PostedMarker:
    name: str
    words: str  # what completes it
    odds: str | None  # if it is paid by its name
    light: Light


@dataclass(frozen=True)
class Track:
    """One event's places, from the first hit up."""

    event: str
    markers: tuple[str, ...]  # those that need it
    lights: tuple[Light, ...]


def markers_of(
    wager: Description, kind: WagerKind, pays: Mapping[int, Pay]
) -> tuple[PostedMarker, ...]:
    odds = {level: str(pay) for level, pay in pays.items() if wager.by_name}
    lit_by = zip(wager.markers, _lights(kind, of_places=False), strict=True)
    return tuple(
        PostedMarker(marker.name, all_of(marker.needs), odds.get(level), light)
        for level, (marker, light) in enumerate(lit_by, 1)
    )


def tracks_of(wager: Description, kind: WagerKind) -> tuple[Track, ...]:
    """There are none if its places have no lamps, as with most built-in wagers."""
    asked: dict[str, dict[str, int]] = {}
    for marker in wager.markers:
        for event, times in marker.needs:
            asked.setdefault(event, {})[marker.name] = times
    lights = _lights(kind, of_places=True)
    tracks = [
        Track(event, tuple(times), tuple(islice(lights, max(times.values()))))
        for event, times in asked.items()
    ]
    return tuple(sorted((track for track in tracks if track.lights), key=_rank))


def _rank(track: Track) -> tuple[bool, bool, int, str]:
    """Totals, then pairs, then points, each from the lowest."""
    event = track.event
    return "point" in event, "-" in event, sum(map(int, re.findall(r"\d+", event))), event


def _lights(kind: WagerKind, of_places: bool) -> Iterator[Light]:
    for signal in kind.markers:
        if signal.name.startswith(_PLACE_SIGNALS) == of_places:
            yield from ((signal.name, bit) for bit in signal.bits.values())
