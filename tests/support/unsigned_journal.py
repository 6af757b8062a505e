"""Writes journals straight into a database, for times and faults that a script cannot choose.

The records have no valid tags, which reports and replays do not check.
"""

import json
from datetime import datetime

from firmware import commands, outcomes
from firmware.commands import Command
from firmware.journal import records
from host_tools.rules import table_for
from host_tools.store.database import Cursor

HR, SS = "hot-roller", "sharp-shooter"
SEVEN = "34"
# Completes 4 and 5 and leaves the point at 5, so that a 7 pays Hot Roller 5 to 1 and ends the hand.
TWO_NUMBERS = ("13", "22", "14", "23", "14")


def craps_config(table="CR-07", hot_roller="HR-2"):
    paytables = {HR: hot_roller, SS: "SS-01"}
    wagers = [{"name": n, "paytable": p, "min": 100, "max": 10000} for n, p in paytables.items()]
    return {"table": table, "game": "craps", "spots": 16, "wagers": wagers}


def unix(iso):
    return int(datetime.fromisoformat(iso).timestamp())


def slot(spot, wager):
    return (HR, SS).index(wager) << commands.SPOT_BITS | spot - 1


class UnsignedJournal:
    def __init__(self, table="CR-07", time="2026-03-01T12:00Z"):
        self.raws = {}
        self.number = 0
        self.configure(craps_config(table))
        self.write(commands.BOOT)
        if time:
            self.clock(time)

    def write(self, kind, *fields, seconds=0, text=b"", rows=()):
        command = Command().set(kind, commands.KEYPAD if kind < commands.FIRST_NOTE else 0)
        command.fields[: len(fields)] = fields
        command.text = text
        written = outcomes.Outcomes(len(rows))
        for row in rows:
            written.add(*row)
        self.number += 1
        out = memoryview(bytearray(records.MAX_BYTES))
        length = records.encode(out, self.number, seconds, command, written)
        self.raws[self.number] = bytes(out[: length + records.TAG_BYTES])
        return self.number

    def configure(self, config):
        self.rules = table_for(config)
        return self.write(commands.CONFIG, text=json.dumps(config).encode())

    def clock(self, iso, seconds=0):
        return self.write(commands.CLOCK, *divmod(unix(iso), 86400), seconds=seconds)

    def bet(self, spot, wager, cents=500):
        self.rules.bet(spot, wager, cents)
        return self.write(commands.BET, slot(spot, wager), cents)

    def roll(self, *throws, seconds=0):
        for throw in throws:
            dice = [int(face) for face in throw]
            self.write(commands.ROLL, *dice, seconds=seconds, rows=_rows(self.rules.roll(*dice)))
        return self.number

    def void(self, seconds=0):
        return self.write(commands.VOID, seconds=seconds, rows=_rows(self.rules.void()))

    def store(self, database):
        journal = database.journal(f"{len(database.journals()) + 1:x}".ljust(16, "0"))
        with database.writing():
            database.add_records(journal.id, self.raws.items(), Cursor(self.number))
        return database.journals()[-1]


def _rows(moved):
    return [
        (
            outcomes.TYPES.index(each.type),
            slot(each.spot, each.wager),
            each.level,
            each.stake,
            each.returned,
            0,
        )
        for each in moved
    ]
