"""Plays every spot and wager with no host, and reports the rolls until a wager is refused.

Arguments: the table's folder, a seed, seconds a roll, and optionally a file to save the FRAM to.
"""

import json
import random
import sys

from host_tools.simulator.rig.inside import Inside

inside = Inside(sys.argv[1])
random.seed(int(sys.argv[2]))
MS_A_ROLL = 1000 * int(sys.argv[3])
ROLLS_A_RELIEF = 40
DEALERS, SUPERVISOR = (100_001, 100_002), 900_001


def deal():
    from firmware import commands
    from firmware.commands import Command

    table = inside.table
    game = table.ledger.game
    payouts = table.ledger.payouts

    def do(kind, *fields):
        refusal = table.submit(Command().set(kind, commands.KEYPAD, *fields))
        assert not refusal, refusal

    def supervise():
        yield from turn_key(True)
        if has_staff:
            do(commands.APPROVE, SUPERVISOR)

    has_staff = bool(table.ledger.shift.roster)
    if has_staff:
        for number in DEALERS + (SUPERVISOR,):
            do(commands.STAFF, number, commands.SUPERVISOR)
        yield from supervise()
        do(commands.OPEN_TABLE)

    rolls = 0
    while True:
        if has_staff and not rolls % ROLLS_A_RELIEF:
            do(commands.SIGN_IN, DEALERS[rolls // ROLLS_A_RELIEF % 2])
        for index, wager in enumerate(game.wagers):
            for spot in range(game.spots):
                if not game.shut_by(index) and not wager.stakes[spot]:
                    if not table.takes_wagers():
                        print(json.dumps(rolls), file=sys.stderr)
                        return
                    do(commands.BET, wager.first_slot + spot, wager.terms.sensor_stake)
        do(commands.CLOSE)
        do(commands.ROLL, random.randint(1, 6), random.randint(1, 6))
        rolls += 1
        if payouts.losers():
            do(commands.CLEAR)
        for slot in payouts.waiting_slots():
            if payouts.flags(slot) and not table.key_on:
                yield from supervise()
            do(commands.PAID, slot)
        if table.key_on:
            yield from turn_key(False)
        yield from inside.wait(MS_A_ROLL, 7500)


def turn_key(on):
    inside.rig.bench.set_switch("KEY_SWITCH", on)
    yield from inside.wait(100, 10)


inside.rig.run(deal())
if len(sys.argv) > 4:
    with open(sys.argv[4], "wb") as image:
        image.write(inside.rig.bench.fram.cells)
