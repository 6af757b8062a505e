"""Takes up what release 0.1.0 left in the FRAM. Only a table that finds some loads this."""

from firmware import commands, const
from firmware.commands import SPOT_BITS, Command
from firmware.descriptions import BUILT_IN
from firmware.games.blocks import cells, read_wide, write_wide
from firmware.games.wager import Wager, cells_needed
from firmware.journal.records import Record
from firmware.ledger import payouts
from firmware.ledger.ledger import Ledger
from firmware.outcomes import HELD, MOVE, PUT_UP, Outcome

# Its `payouts` region had three sets for each wager, and then these cells for each slot.
_SETS = const(3)
_BALANCE = const(0)
_LOSSES = const(2)
_WINS = const(3)
_REFUNDS = const(4)
_FLAGS = const(5)
_LEVEL = const(6)
_IN_TRAY = const(7)  # a stake that was taken for a loss since reversed; the balance includes it
_SLOT_CELLS = const(8)

_PUCK_CELLS = const(6)
_HISTORY_HEADER = const(2)
_LEVEL_BITS = const(4)


def old_regions(sizes: dict[str, int]) -> dict[str, memoryview]:
    """Blocks to read the regions into whose shape has changed."""
    names = ("payouts", "craps", "history") if "craps" in sizes else ("payouts",)
    return {name: cells(sizes[name]) for name in names}


def carry_over(old: dict[str, memoryview], ledger: Ledger) -> None:
    if "craps" in old:
        wagers, history = ledger.game.wagers, ledger.regions["history"]
        _carry_over_states(old["craps"], ledger.regions["craps"], wagers)
        history[:_HISTORY_HEADER] = old["history"][:_HISTORY_HEADER]
        _carry_over_states(old["history"][_HISTORY_HEADER:], history[_HISTORY_HEADER:], wagers)
    _carry_over_payouts(old["payouts"], ledger)


def _carry_over_states(old: memoryview, new: memoryview, wagers: list[Wager]) -> None:
    """Each spot had a cell of marks and level, where each place now has a set of spots."""
    while len(old):
        new[:_PUCK_CELLS] = old[:_PUCK_CELLS]
        old, new = old[_PUCK_CELLS:], new[_PUCK_CELLS:]
        for wager in wagers:
            same = cells_needed(wager.spots, 0)
            new[:same] = old[:same]
            for spot in range(wager.spots):
                marks = old[same + spot] >> _LEVEL_BITS
                for place in range(len(wager.places) if marks else 0):
                    new[same + place] |= _had_place(wager.name, marks, place) << spot
            old, new = old[same + wager.spots :], new[wager.size :]


def _had_place(wager: str, marks: int, place: int) -> int:
    if wager == "sharp-shooter":
        return int(marks > place)
    if wager == "hot-roller":
        return marks >> place & 1
    total = BUILT_IN[wager][3].split(";")[place].split("=")[0]
    return marks >> int(total) & 1


def _carry_over_payouts(region: memoryview, ledger: Ledger) -> None:
    """Turn each slot's net balance into moves. The game's regions must be loaded."""
    game, new = ledger.game, ledger.payouts
    start = _SETS * len(game.wagers)
    for index in range(len(game.wagers)):
        for spot in range(game.spots):
            old = region[start : start + _SLOT_CELLS]
            start += _SLOT_CELLS
            if any(old):
                slot = index << SPOT_BITS | spot
                _carry_over_slot(old, new.slots[new.offset(slot) :], ledger.chips_staked(slot))
                new.update_sets(slot)


def _carry_over_slot(old: memoryview, new: memoryview, live_stake: int) -> None:
    in_tray = old[_IN_TRAY]
    to_put_up = in_tray if in_tray == live_stake else 0
    write_wide(new, payouts.FELT_TO_TRAY, -to_put_up)
    write_wide(new, payouts.TRAY_TO_PLAYER, read_wide(old, _BALANCE) - to_put_up)
    new[payouts.OLD_LOSERS] = old[_LOSSES]
    # A stake that has gone on to win is paid from the tray with its win.
    new[payouts.OLD_STAKES] = max(old[_WINS] + old[_REFUNDS] - int(in_tray > to_put_up), 0)
    new[payouts.WIN] = old[_LEVEL] << payouts.LEVEL_SHIFT | old[_FLAGS]


def replays(ledger: Ledger, command: Command, record: Record, number: int, position: int) -> bool:
    """Apply a record of version 1, and return whether it gave the outcomes that it holds.

    It is not refused again, nor are its hand-overs and holds compared: those rules have changed.
    """
    rows = [row for row in ledger.apply(command, number, position).rows() if row.type != MOVE]
    if command.kind == commands.VOID:
        # Its dealer had the players put their stakes back up at once, and recorded nothing.
        for row in rows:
            ledger.outcomes.count = 0
            ledger.payouts.move(row.slot, 1 << PUT_UP, ledger.outcomes)
    return _without_holds(rows) == _without_holds(record.outcomes)


def _without_holds(rows: list[Outcome]) -> list[tuple[int, ...]]:
    return [
        (row.type, row.slot, row.level, row.stake, row.returned, row.flags & ~HELD) for row in rows
    ]
