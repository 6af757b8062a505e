"""Runs the sensor scan or the LED frame under the heap lock, on the real drivers and the bench.

Arguments: an installed table's folder, and the name of one of the trials below.
"""

import json
import random
import sys

from host_tools.simulator.rig.assembly import build_rig
from tests.support.on_micropython.heap import without_heap

PASS_MS = 10
WAGERS = ("hot-roller", "sharp-shooter")
SPOTS = 16

rig = build_rig(sys.argv[1], saves_fram=False)
rig.bench.power_on()

# These need the rig's `machine` and `time`, and come from the board's flash.
from time import PERIOD  # noqa: E402

from firmware import commands  # noqa: E402
from firmware.board.clock import Clock  # noqa: E402
from firmware.board.reference import Board  # noqa: E402
from firmware.devices.lamps.markers import Markers  # noqa: E402
from firmware.devices.lamps.strips import Strips  # noqa: E402
from firmware.devices.sensors.bet_sensors import BetSensors  # noqa: E402
from firmware.devices.sensors.scan import SensorScan  # noqa: E402
from firmware.journal.checkpoints import Checkpoints  # noqa: E402
from firmware.journal.journal import Journal  # noqa: E402
from firmware.journal.recovery import recover  # noqa: E402
from firmware.language import lines  # noqa: E402
from firmware.startup.installation import Installation, program_digest  # noqa: E402
from firmware.table.table import Table  # noqa: E402

rig.ticks = PERIOD - 1500
board = Board()
installation = Installation(program_digest())
hardware = installation.hardware
fram = board.fram()
journal = Journal(fram, installation.key)
checkpoints = Checkpoints(fram, installation.key)
table = Table(recover(journal, checkpoints), journal, checkpoints, Clock())
table_scan = SensorScan(board.sensor_chain(4), table.clock, len(WAGERS), SPOTS, 60)
sensors = BetSensors(table, table_scan)
strips = Strips(board.strips(hardware["strips"], hardware["led_timing"]), 2000, 100)
markers = Markers(table, table_scan, strips, hardware["lamps"])


def run_passes(work, milliseconds):
    for _ in range(milliseconds // PASS_MS):
        rig.advance(PASS_MS)
        table.clock.tick()
        without_heap(work)


def move_a_chip():
    wager = random.randrange(len(WAGERS))
    rig.bench.set_sensor(wager, random.randint(1, SPOTS), random.getrandbits(1))


def command(line):
    refusal = lines.execute(table, line.encode(), commands.HOST)
    assert not refusal, refusal


def fill_table():
    for wager in WAGERS:
        for spot in range(1, SPOTS + 1):
            command(f"bet {spot} {wager} 5")


def scan_moving_chips():
    scan = SensorScan(board.sensor_chain(4), table.clock, len(WAGERS), SPOTS, 60)
    seen = {"arrivals": 0, "broken": 0}

    def scan_once():
        scan.scan()
        seen["arrivals"] += any(scan.arrived)
        seen["broken"] += scan.broken

    for turn in range(2000):
        move_a_chip()
        rig.bench.chain.broken_after = 2 if turn == 1000 else -1
        run_passes(scan_once, random.randint(1, 4) * PASS_MS)
    seen.update({"changes": scan.changes, "trusted": scan.trusted})
    return seen


def poll_with_nothing_placed():
    first_record = table.journal.number
    run_passes(sensors.poll, 2000)
    records = table.journal.number - first_record

    # Dealers move locked chips about, which must cost nothing either.
    fill_table()
    command("close")
    first_record = table.journal.number
    for _ in range(1000):
        move_a_chip()
        run_passes(sensors.poll, 3 * PASS_MS)
    records += table.journal.number - first_record
    return {"records": records, "live": table.ledger.game.live_count()}


def paint_frames():
    # The bench grows its strips to fit the first frame that it is sent.
    markers.update()
    frames = set()
    seen = {"blinks": 0}

    def show():
        run_passes(markers.update, PASS_MS)
        sent = rig.bench.frames_sent
        for _ in range(3):
            frames.add(b"".join(bytes(strip) for strip in rig.bench.strips))
            run_passes(markers.update, 250)
        seen["blinks"] += rig.bench.frames_sent - sent

    def let_sensors_settle():
        # Outside the lock: a new or late chip is written to the journal.
        for _ in range(20):
            rig.advance(PASS_MS)
            table.clock.tick()
            sensors.poll()

    def roll(*throws):
        for dice in throws:
            command(f"roll {dice[0]} {dice[1]}")
            show()

    let_sensors_settle()
    table.set_switches(True, False)
    fill_table()
    show()
    command("close")
    show()
    roll("13", "22", "14", "23", "15", "24", "33", "26", "35", "44", "36", "45", "46", "55")
    rig.bench.set_sensor(0, 1, True)
    roll("22", "34")
    for line in ("void", "roll 3 4"):
        command(line)
        show()
    fill_table()
    roll("22", "34")
    let_sensors_settle()
    for line in ["clear"] + [f"paid 1 {wager}" for wager in WAGERS]:
        command(line)
        show()
    seen["different_frames"] = len(frames)
    return seen


def list_payouts():
    """The control: this builds a list, which the lock must catch."""
    run_passes(table.ledger.payouts.waiting_slots, PASS_MS)
    return {}


def main(trial):
    random.seed(1)
    try:
        report = globals()[trial]()
        report["allocated"] = None
    except MemoryError as error:
        report = {"allocated": str(error)}
    report["ticks_wrapped"] = rig.ticks < PERIOD // 2
    json.dump(report, sys.stderr)


main(sys.argv[2])
