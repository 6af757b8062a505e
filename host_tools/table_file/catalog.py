"""The games, wagers and lamp signals that table files and layouts may name, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from firmware.cards import BONUS_CLASSES

MAX_SPOTS = 16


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
    level_names: tuple[str, ...] = ()  # from level 0, if its levels are classes and not counts
    has_progress: bool = True
    even_money: bool = False  # and so it has no paytable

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
_SMALL = range(2, 7)
_TALL = range(8, 13)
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
        WagerKind("fire", 6, (Signal("made", _totals(4, 5, 6, 8, 9, 10)),)),
        WagerKind("small", 5, (Signal("totals", _totals(*_SMALL)),)),
        WagerKind("tall", 5, (Signal("totals", _totals(*_TALL)),)),
        WagerKind("all", 10, (Signal("totals", _totals(*_SMALL, *_TALL)),)),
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
