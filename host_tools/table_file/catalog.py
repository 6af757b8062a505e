"""The games, wagers and lamp signals that table files and layouts may name, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from firmware.cards import BONUS_CLASSES
from firmware.descriptions import BUILT_IN, LAMPS_A_SIGNAL
from host_tools.table_file.needs import places, read_markers

MAX_SPOTS = 16
NO_LEVEL = "none"  # the name of level 0, where levels have names


@dataclass(frozen=True)
class Signal:
    """A set of bits that the firmware shows, with one lamp for each bit."""

    name: str
    bits: Mapping[str, int]  # lamp label: bit, in the default wiring order
    per_spot: bool = False
    optional: bool = False  # a layout may leave out the whole of it, but never a part
    by_seat: bool = False  # bit N is seat N's, and a seat that the table lacks needs no lamp

    @property
    def width(self) -> int:
        return max(self.bits.values()) + 1


@dataclass(frozen=True)
class WagerKind:
    name: str
    top_level: int
    markers: tuple[Signal, ...]  # shared by the whole table
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the default is first
    level_names: tuple[str, ...] = ()  # from level 0, if its levels are names and not counts
    has_progress: bool = True
    even_money: bool = False  # and so it has no paytable
    own: bool = False  # described by the table file

    @property
    def signals(self) -> tuple[Signal, ...]:
        progress = Signal("progress", _counting(self.top_level), per_spot=True, optional=True)
        return (*self.markers, STATE, progress) if self.has_progress else (*self.markers, STATE)


@dataclass(frozen=True)
class Game:
    name: str  # also the name of its first built-in layout
    wagers: tuple[str, ...]
    signals: tuple[Signal, ...]  # those that belong to no wager, with the lamps this game uses
    max_spots: int = MAX_SPOTS
    main_wager: str | None = None  # every table of this game has it


def kind_of(wager: Mapping[str, Any]) -> WagerKind:
    """The kind of an entry in a configuration's `wagers`, built in or the house's own."""
    if "markers" not in wager:
        return WAGERS[wager["name"]]
    markers = read_markers(wager["markers"])
    by_name = wager["by"] == "name"
    return WagerKind(
        wager["name"],
        len(markers),
        _split("markers", list(markers)) + _split("places", places(markers.values()), True),
        level_names=(NO_LEVEL, *markers) if by_name else (),
        has_progress=not by_name and len(markers) <= LAMPS_A_SIGNAL,
        own=True,
    )


def _split(name: str, labels: Sequence[str], optional: bool = False) -> tuple[Signal, ...]:
    return tuple(
        Signal(
            f"{name}-{number}" if number > 1 else name,
            _in_order(" ".join(labels[first : first + LAMPS_A_SIGNAL])),
            optional=optional,
        )
        for number, first in enumerate(range(0, len(labels), LAMPS_A_SIGNAL), 1)
    )


def _described(name: str, signal: str) -> WagerKind:
    """A built-in wager whose markers are totals, each with its lamp at the bit of that number."""
    bits = _totals(*map(int, read_markers(BUILT_IN[name][3])))
    return WagerKind(name, len(bits), (Signal(signal, bits),))


def _in_order(labels: str) -> dict[str, int]:
    return {label: bit for bit, label in enumerate(labels.split())}


def _counting(top: int) -> dict[str, int]:
    return {str(bit + 1): bit for bit in range(top)}


def _totals(*totals: int) -> dict[str, int]:
    return {str(total): total for total in totals}


def _puck(*points: int) -> Signal:
    return Signal("puck", {"off": 0} | _totals(*points))


STATE = Signal("state", _counting(2), per_spot=True)
PUCK = _puck(2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
PAIRS = Signal("pairs", _in_order("1-3 2-2 1-4 2-3 1-5 2-4 3-3 2-6 3-5 4-4 3-6 4-5 4-6 5-5"))
NUMBERS = Signal("numbers", _in_order("4 5 6 8 9 10"))
POINTS = Signal("points", _counting(10))
_SEATS = {str(seat): seat for seat in range(1, 7)}
START = Signal("start", {"dealer": 0} | _SEATS, by_seat=True)
TURN = Signal("turn", _SEATS, by_seat=True)

# The signals that belong to no wager, each with every lamp that any game uses.
GAME_SIGNALS = {signal.name: signal for signal in (PUCK, START, TURN)}

# A configuration lists its wagers in this order, and journals depend on it: add at the end.
WAGERS = {
    kind.name: kind
    for kind in (
        WagerKind("hot-roller", 6, (PAIRS, NUMBERS), {"opens": ("come-out", "after-seven")}),
        WagerKind("sharp-shooter", 10, (POINTS,)),
        WagerKind(
            "asia-poker",
            3,
            (),
            {"wheel": ("lowest", "second")},
            has_progress=False,
            even_money=True,
        ),
        WagerKind(
            "asia-bonus",
            len(BONUS_CLASSES) - 1,
            (),
            {"declare_up_to": tuple(dict.fromkeys(("full-house", *BONUS_CLASSES)))},
            level_names=BONUS_CLASSES,
            has_progress=False,
        ),
        _described("fire", "made"),
        _described("small", "totals"),
        _described("tall", "totals"),
        _described("all", "totals"),
    )
}

_DICE_WAGERS = ("hot-roller", "sharp-shooter", "small", "tall", "all")
GAMES = {
    game.name: game
    for game in (
        Game("craps", (*_DICE_WAGERS, "fire"), (_puck(4, 5, 6, 8, 9, 10),)),
        Game("crapless", _DICE_WAGERS, (PUCK,)),
        Game("asia-poker", ("asia-poker", "asia-bonus"), (START, TURN), len(_SEATS), "asia-poker"),
    )
}
