"""Times full tables on the emulated RP2040, in emulated time at 125 MHz.

Usage: python -m tests.pico.benchmark PICO_UF2
"""

import re
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.full_table import PROGRAMS, run_in_folder
from firmware.startup.file_names import KEY_FILE
from host_tools.files.resources import HW
from host_tools.simulator.folder import TableFolder
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table
from tests.pico.table import KEYS, EmulatedTable, deploy, full_craps_table, largest_table
from tests.support.people import ask

CYCLES_A_MS = 125_000
# Every second roll makes the point and completes a number, which moves every spot's two bars.
HAND = ("13", "22", "14", "23", "55", "46", "33")
ASIA_HANDS = (
    "Kc Kd 2c 3d / Qc Jd / 9c",
    "As Ks Qs Jk / Js Ts / 2d",
    "8c 8d 8h 8s / 7c 7d / 7h",
    "2h 3h 4h 5h / Kh 9h / 6h",
    "Ac Ad 3c 4c / Qd Qh / Jc",
    "Tc Td Th 2s / 6c 6d / 4d",
    "3s 4s 5s 6s / Ah Jh / 9d",
)


def latency_ms(table, keys):
    """From the last key's entry to the end of the last strip. The record is written before."""
    pico = table.pico
    table.press(keys[:-1])
    # Betting has been closed for as long as dice take to fly, so the quiet chores are done.
    table.wait(400)
    pico.frame_times.clear()
    pico.fram_write_times.clear()
    entered = pico.nanos
    table.press(keys[-1])
    table.wait(300)
    frame = pico.frame_times[:1]
    for before, time in pairwise(pico.frame_times):
        if time - before > 5e6:
            break
        frame.append(time)
    durable = [time for time, _ in pico.fram_write_times if time < frame[0]]
    assert durable, "a frame was sent before the record"
    return (frame[-1] - entered) / 1e6


def fill_table(table):
    for covered in (False, True):
        for wager in table.table.wagers:
            for spot in range(1, table.table.spots + 1):
                table.set_sensor(spot, wager.name, covered, settle=False)
        table.wait(100)
    table.wait(700)
    assert f"{len(table.table.wagers) * table.table.spots} wagers" in table.look().display[1]


def heap_in_use(table):
    table.wait(400)
    return int(re.match(r"heap: (\d+)", ask(table, "memory")[0])[1])


def idle_pass_ms(table):
    """The processor's time in the longest pass of over a second, the second's chores included."""
    table.pico.passes.clear()
    table.wait(1100)
    return max(b[1] - a[1] for a, b in pairwise(table.pico.passes)) / CYCLES_A_MS


def play_hand(table):
    fill_table(table)
    ordinary = max(latency_ms(table, "A" + dice) for dice in HAND)
    seven_out = latency_ms(table, "A34")
    assert "losers to clear: 0, payouts due: 32" in ask(table, "status")
    return ordinary, seven_out


def quick_hand(table):
    fill_table(table)
    table.press("A13A34")
    table.wait(500)


def full_journal(deployed, scratch):
    """Filled by play with no quiet moment, so that checkpoints are as rare as they get."""
    folder = TableFolder(scratch / "full")
    folder.install(deployed.table)
    folder.write({KEY_FILE: KeyStore(KEYS).get(re.search(r"Journal: (\w+)", deployed.output)[1])})
    run_in_folder(folder, PROGRAMS / "fill_journal.py", 1, 1, folder.fram)
    return folder.fram.read_bytes()


def boot_seconds(table):
    pico = table.pico
    started = pico.nanos
    table.power_on()
    assert "JOURNAL F" in table.look().display[1]
    return (pico.frame_times[0] - started) / 1e9


def asia_settlement_ms(table):
    """Six seats with both wagers, every one decided by its cards and none a foul."""
    table.power_on()
    fill_table(table)
    table.press("123")
    table.turn_key(True)
    for seat, hand in enumerate(ASIA_HANDS):
        table.usb.write(f"hand {seat or 'dealer'} {hand}\r".encode())
        table.pico.run_until(lambda done=seat: table.pico.usb.received.count(b"ok\r") > done, 1000)
    milliseconds = latency_ms(table, "#")
    assert table.look().display[0].startswith("NEW ROUND")
    return milliseconds


def losing_seven_out_ms(table):
    fill_table(table)
    table.press("A13")
    table.wait(700)
    # A 7 ends every one of them, as the point is on.
    milliseconds = latency_ms(table, "A34")
    assert table.look().display[3].startswith("#=all 96 taken")
    return milliseconds


def measure(uf2, scratch):
    deployed = full_craps_table(uf2, reuse=True)
    table = EmulatedTable(deployed)
    table.power_on()
    yield "Heap in use after boot", heap_in_use(table) / 1024, 110, "KB"
    yield "One idle pass of the main loop", idle_pass_ms(table), 5, "ms"
    ordinary, seven_out = play_hand(table)
    yield "Dice to record and LED frame, an ordinary roll", ordinary, 25, "ms"
    yield "The same for a seven-out that settles 32 wagers", seven_out, 80, "ms"
    quick_hand(table)
    before = heap_in_use(table)
    for _ in range(3):
        quick_hand(table)
    yield "Heap growth in steady play", heap_in_use(table) - before, 0, "bytes"
    full = EmulatedTable(deployed, full_journal(deployed, scratch))
    yield "Reset to ready, with a full journal", boot_seconds(full), 3, "s"
    asia = deploy(uf2, load_table(HW / "tables" / "asia-poker.toml"), over=deployed)
    yield "A full Asia Poker table settles", asia_settlement_ms(EmulatedTable(asia)), 250, "ms"
    largest = EmulatedTable(largest_table(deployed, reuse=True))
    largest.power_on()
    yield "The largest table: heap after boot", heap_in_use(largest) / 1024, None, "KB"
    yield "The largest table: an idle pass", idle_pass_ms(largest), None, "ms"
    yield "The largest table: 96 wagers lose", losing_seven_out_ms(largest), None, "ms"


def main(uf2):
    figures = Table("Measure (emulated RP2040)", "Result", "At most", "")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for name, result, target, unit in measure(uf2, Path(scratch)):
            print(f"{name}: {result:.1f} {unit}", file=sys.stderr, flush=True)
            if target is None:
                figures.add_row(name, f"{result:.1f} {unit}")
                continue
            missed |= result > target
            verdict = "MISSED" if result > target else "holds"
            figures.add_row(name, f"{result:.1f} {unit}", f"{target} {unit}", verdict)
    Console().print(figures)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
