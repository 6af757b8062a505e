"""Asks a table whose every number is long for its statement and view, and streams its journal."""

import gc
import json
import sys

from host_tools.simulator.rig.inside import Inside

inside = Inside(sys.argv[1])
MOST = 10**12 - 1  # a meter shows twelve digits


def swell(ledger):
    from firmware.games.blocks import cells, write_wide

    meters = ledger.meters
    meters.names = [f"sharp-shooter {n}" + "/10000" * 7 for n in range(10000, 10016)]
    meters.memory = cells(16 * 16)
    for at in range(0, len(meters.memory), 2):
        write_wide(meters.memory, at, MOST)
    for spot in range(16):
        write_wide(ledger.credits.memory, 1 + 2 * spot, -MOST)
        for wager in ledger.game.wagers:
            wager.stakes[spot] = 99_999_999


def ask(type_, payload=b""):
    inside._counter += 1
    sealed = yield from inside._exchange(inside._session.seal(type_, inside._counter, payload))
    return json.loads(inside._session.open(sealed)[2]), len(inside.cable.to_host)


def garbage_of_a_data_frame():
    from firmware.link import frames

    payload = bytes(4 + 384)
    gc.collect()
    before = gc.mem_alloc()
    frames.frame(inside._session.seal(frames.DATA, 1, payload))
    return gc.mem_alloc() - before


def play_with_no_long_gap():
    """The bytes of a view that came, and whether a checkpoint, a copy and a seven-out were made."""
    from firmware.commands import HOST
    from firmware.language.lines import execute

    table = inside.table
    for wager in table.ledger.game.wagers:
        for spot in range(16):
            wager.place(spot, 99_999, 0)
    yield from ask(ord("S"))  # so that no long reply is still held
    inside.cable.to_host = b""
    ballast = [None] * 5000
    try:
        for at in range(len(ballast)):
            ballast[at] = bytearray(1200)
    except MemoryError:
        for at in range(0, len(ballast), 8):
            ballast[at] = None
    inside._counter += 1
    inside.cable.send(inside._frames.frame(inside._session.seal(ord("V"), inside._counter, b"")))
    came = 0
    for _ in range(200):
        yield
        came += len(inside.cable.to_host)
        inside.cable.to_host = b""
    table.checkpoint()
    refusals = [execute(table, line, HOST) for line in (b"config-copy", b"roll 2 2", b"roll 3 4")]
    settled = table.ledger.outcomes.count
    ballast.clear()
    return came, [each.code for each in refusals if each], settled


def operator():
    yield from inside.connect()
    swell(inside.table.ledger)
    report = {"statement": (yield from ask(ord("M"))), "view": (yield from ask(ord("V")))}
    report["garbage"] = [garbage_of_a_data_frame() for _ in range(200)]
    report["starved"] = yield from play_with_no_long_gap()
    print(json.dumps(report), file=sys.stderr)


inside.rig.run(operator())
