"""Turns a wager's description into the numbers that a roll looks up. Only a boot needs this."""

from firmware import const
from firmware.descriptions import BUILT_IN, LAMPS_A_SIGNAL
from firmware.games.craps.puck import EVENTS, PAIR, POINT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_OPENS = ("new-shooter", "come-out", "after-seven", "any-roll")
# Layouts and hosts know these wagers' lamps by their totals.
_LAMPS_BY_TOTAL = ("fire", "small", "tall", "all")


class Description:
    """An event that is needed N times has a row of N places. A need is met at the Nth of them."""

    def __init__(self, settings: "dict[str, Any]") -> None:
        name = settings["name"]
        if name in BUILT_IN:
            self.label, opens, self.ends, self.text = BUILT_IN[name]
        else:
            self.label, opens, self.ends = settings["label"], "", settings["ends"]
            self.text = settings["markers"]
        # The word from the program, which is compared quicker than the same from a file.
        self.opens = _OPENS[_OPENS.index(settings.get("opens", opens))]
        self.by_name = settings.get("by") == "name"
        markers = [marker.split("=") for marker in self.text.split(";")]
        needs = [[_need(words) for words in marker[1].split(",")] for marker in markers]
        self.places = 0
        # For each event, where its row of places starts and ends.
        self.starts, self.ends_at = bytearray(EVENTS), bytearray(EVENTS)
        every_need = [need for each in needs for need in each]
        for event, _ in every_need:
            if not self.ends_at[event]:
                self.starts[event] = self.places
                self.places += max(times for other, times in every_need if other == event)
                self.ends_at[event] = self.places
        self.needs = [bytes(self.starts[event] + n - 1 for event, n in each) for each in needs]
        self.lamp_bits = bytes(
            int(marker[0]) if name in _LAMPS_BY_TOTAL else index % LAMPS_A_SIGNAL
            for index, marker in enumerate(markers)
        )


def _need(words: str) -> tuple[int, int]:
    """Its event, and how many times that must come."""
    event, _, times = words.partition(" x")
    if event.startswith("point"):
        number = POINT + int(event[5:] or 0)
    elif "-" in event:
        number = PAIR + 6 * int(event[0]) + int(event[2])
    else:
        number = int(event)
    return number, int(times or 1)
