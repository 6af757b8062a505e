"""Shifts for the office's readers: one scripted on the firmware, and others at random."""

import random

from benchmarks.journal_maker import JournalMaker
from firmware import commands as c
from host_tools.simulator.script import ScriptPlayer
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from tests.support.shifts import OPENING, PINS, STAFFED
from tests.support.tables import table_file

TWO_NUMBERS = "roll 1 3;roll 2 2;roll 1 4;roll 2 3;roll 1 4;roll 3 4"  # Hot Roller wins 5 to 1


def approved(staff, lines):
    return f"sim key on;approve {staff} {PINS[staff]};{lines};sim key off"


SCRIPT = ";".join(
    [
        *OPENING,
        "buy-in 5 100;bet 1 hot-roller 5;bet 2 hot-roller 10;bet 3 hot-roller 5",
        approved(91, "refund 3 hot-roller late-bet;restake 2 hot-roller 20 miskeyed by=ann"),
        f"paid 3 hot-roller;paid 2 hot-roller;{TWO_NUMBERS};paid 1 hot-roller",
        f"sign-in 12 {PINS[12]}",
        approved(92, "void;write-off 1 player-left;set-point 6 other;hand-pay 4 12.50 dispute"),
        "paid 1 hot-roller;sim power-cycle;sim door open;sim door shut;roll 3 4;paid 1 hot-roller",
        approved(91, "paid 2 hot-roller"),
        "cash-out 5",
        approved(92, "close-table;hand-pay 1 3 other;open-table;limits weekend"),
        "bet 1 hot-roller 200;roll 1 3;roll 3 4;clear",
    ]
)


def scripted_shift(folder):
    """Returns the database and the script's events. Wins over $50 are held."""
    text = STAFFED + "\n[supervisor]\nwin_over = 50\n"
    with (
        Database(folder / "audit.db", create=True) as database,
        SimulatedTable(table_file(folder, text), folder / "table") as table,
    ):
        player = ScriptPlayer(table, database)
        events = [each | {"line": line} for line in SCRIPT.split(";") for each in player.play(line)]
        assert [each for each in events if each["type"] == "refused"] == []
        assert [each["code"] for each in player.play("sign-in 11 0000") if "code" in each]
        player.finish()
    return folder / "audit.db", events


def tray_of(events):
    moves = [each for each in events if each["type"] == "chips"]
    return sum(((e["to"] == "tray") - (e["from"] == "tray")) * e["amount"] for e in moves)


class RandomShift:
    """Craps in chips and credits with every correction, by the firmware's own ledger."""

    def __init__(self, database, config, seed):
        self.maker = JournalMaker(database, KeyStore(), config, seed)
        self._random = random.Random(seed)
        for staff, role in [*((n, c.DEALER) for n in range(11, 23)), (91, c.SUPERVISOR)]:
            assert self.maker.submit(c.STAFF, staff, role)
        for command in [(c.CLOCK, 20_500, 0), (c.KEY, 1), (c.APPROVE, 91), (c.SIGN_IN, 11)]:
            assert self.maker.submit(*command)

    def play(self, commands):
        pick, submit = self._random.randint, self.maker.submit
        self.maker.submit(c.OPEN_TABLE)
        for _ in range(commands):
            spot, stake = pick(1, 3), pick(10, 100) * 100
            slot = pick(0, 1) << c.SPOT_BITS | spot - 1
            weighted = {
                (c.BET, slot, stake): 20,
                (c.ROLL, pick(1, 6), pick(1, 6)): 20,
                (c.PAID, slot): 8,
                (c.CLEAR,): 4,
                (c.VOID,): 4,
                (c.BUY_IN, spot, 3 * stake): 2,
                (c.CASH_OUT, spot): 2,
                (c.REFUND, slot, 0): 1,
                (c.RESTAKE, slot, stake, 1): 3,
                (c.SET_POINT, self._random.choice([0, 4, 9]), 2): 1,
                (c.WRITE_OFF, spot, 3): 4,
                (c.HAND_PAY, spot, stake, 4): 1,
                (c.SIGN_IN, pick(11, 22)): 2,
                (c.LIMITS, pick(0, 1)): 1,
            }
            ((kind, *fields),) = self._random.choices(list(weighted), list(weighted.values()))
            on_credit = kind == c.BET and pick(0, 1)
            submit(kind, *fields, source=c.TERMINAL if on_credit else c.KEYPAD)
        self.maker.sync()

    def close(self):
        submit = self.maker.submit
        slots = [wager << c.SPOT_BITS | spot for wager in (0, 1) for spot in range(3)]
        for command in [*((c.REFUND, each, 5) for each in slots), (c.CLEAR,)]:
            submit(*command)
        for command in [*((c.PAID, each) for each in slots), *((c.CASH_OUT, n) for n in (1, 2, 3))]:
            submit(*command)
        assert submit(c.CLOSE_TABLE)
        self.maker.sync()
