"""Reports nonces and draws from boots that differ in nothing, as `os.urandom` gives only zeros."""

import json
import sys

from host_tools.simulator.rig.inside import Inside

inside = Inside(sys.argv[1])
draws_a_boot = int(sys.argv[2])


class Zeros:
    urandom = bytes


def operator():
    from firmware.journal import generator

    generator.os = Zeros
    boots = []
    for _ in range(4):
        yield from inside.power_cycle()
        nonces, draws = [], []
        for _ in range(3):
            yield from inside.connect()
            nonces.append(inside._session.nonces[16:].hex())
        number = inside.table.journal.number
        for _ in range(draws_a_boot):
            yield from inside.command("draw")
            draws.append(inside.table.ledger.game.headline())
            yield from inside.command("misdeal")
        boots.append({"number": number, "nonces": nonces, "draws": draws})
    print(json.dumps(boots), file=sys.stderr)


inside.rig.run(operator())
