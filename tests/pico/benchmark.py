"""Times full tables on the emulated RP2040, in emulated time at 125 MHz.

Usage: python -m tests.pico.benchmark PICO_UF2 [FROZEN_UF2]
"""

import operator
import re
import sys
import tempfile
from itertools import chain, pairwise
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.full_table import PROGRAMS, run_in_folder
from firmware.startup.file_names import KEY_FILE
from host_tools.deploy.compiler import compiled_program
from host_tools.deploy.fit import HEAP_BYTES, KB, MARGIN_BYTES, estimate_heap
from host_tools.files.resources import HW
from host_tools.simulator.folder import TableFolder
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table
from tests.firmware.heap.largest import LARGEST
from tests.pico.table import KEYS, EmulatedTable, deploy, full_craps_table, largest_table
from tests.support.people import ask
from tests.support.tables import table_file

CYCLES_A_MS = 125_000
BOUNDS = {"at most": operator.le, "at least": operator.ge}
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
        table.wait(150 * len(table.table.wagers))
    table.wait(300 * len(table.table.wagers))
    assert f"wagers: {len(table.table.wagers) * table.table.spots}" in ask(table, "status")


def heap(table):
    """The bytes in use and free, after a collection."""
    table.wait(400)
    return [int(number) for line in ask(table, "memory")[:1] for number in re.findall(r"\d+", line)]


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
    folder = TableFolder(Path(tempfile.mkdtemp(dir=scratch)))
    folder.install(deployed.table)
    folder.write({KEY_FILE: KeyStore(KEYS).get(re.search(r"Journal: (\w+)", deployed.output)[1])})
    run_in_folder(folder, PROGRAMS / "fill_journal.py", 1, 1, folder.fram)
    return folder.fram.read_bytes()


def boot_seconds(table):
    pico = table.pico
    started = pico.nanos
    table.power_on()
    assert "LOCKED" not in table.look().display[0]
    return (pico.frame_times[0] - started) / 1e9


def full_boot_seconds(deployed, scratch):
    table = EmulatedTable(deployed, full_journal(deployed, scratch))
    seconds = boot_seconds(table)
    table.wait(300)  # the display takes a row a pass
    assert "JOURNAL F" in table.look().display[1]
    assert heap(table), "the table did not outlive its first checkpoint"
    return seconds


def asia_settlement_ms(table):
    """Six seats with both wagers, every one decided by its cards and none a foul."""
    fill_table(table)
    table.press("123")
    table.turn_key(True)
    table.wait(300)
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
    table.wait(700)
    assert table.look().display[3].startswith("#=all 96 taken")
    return milliseconds


def measure_stock(uf2, scratch):
    """Yields each figure's name, result and unit, and its bound and target if it has one."""
    deployed = full_craps_table(uf2, reuse=True)
    table = EmulatedTable(deployed)
    yield "Reset to the first LED frame", boot_seconds(table), "s", "at most", 3
    yield "The same with a full journal", full_boot_seconds(deployed, scratch), "s", "at most", 3
    yield "Heap in use after boot", heap(table)[0] / KB, "KB"
    yield "One idle pass of the main loop", idle_pass_ms(table), "ms", "at most", 5
    ordinary, seven_out = play_hand(table)
    yield "Dice to record and LED frame, an ordinary roll", ordinary, "ms", "at most", 20
    yield "The same for a seven-out that settles 32 wagers", seven_out, "ms", "at most", 80
    quick_hand(table)
    before, _ = heap(table)
    for _ in range(3):
        quick_hand(table)
    yield "Heap growth in steady play", heap(table)[0] - before, "bytes", "at most", 0

    asia = EmulatedTable(deploy(uf2, load_table(HW / "tables" / "asia-poker.toml"), over=deployed))
    yield "Asia Poker: boot", boot_seconds(asia), "s", "at most", 3
    yield "Asia Poker: heap in use", heap(asia)[0] / KB, "KB"
    yield "Asia Poker: a full table settles", asia_settlement_ms(asia), "ms", "at most", 250


def measure_largest(uf2, scratch):
    least_free = "KB", "at least", 20
    estimate = estimate_heap(table_file(Path(scratch), LARGEST), compiled_program())
    if estimate > HEAP_BYTES - MARGIN_BYTES:
        free = HEAP_BYTES - estimate
        yield "The largest table is refused: heap free, estimated", free / KB, *least_free
        return
    deployed = largest_table(full_craps_table(uf2, reuse=True), reuse=True)
    largest = EmulatedTable(deployed)
    yield "The largest table: boot", boot_seconds(largest), "s", "at most", 3
    full = full_boot_seconds(deployed, scratch)
    yield "The largest table: boot with a full journal", full, "s", "at most", 3
    used, free = heap(largest)
    yield "The largest table: heap free", free / KB, *least_free
    yield "The largest table: the fit check's error", abs(estimate - used) / KB, "KB", "at most", 3
    yield "The largest table: an idle pass", idle_pass_ms(largest), "ms"
    yield "The largest table: 96 wagers lose", losing_seven_out_ms(largest), "ms"


def measure_frozen(uf2, scratch):
    deployed = deploy(uf2, load_table(HW / "tables" / "craps.toml"), "--frozen")
    table = EmulatedTable(deployed)
    yield "Frozen: boot", boot_seconds(table), "s", "at most", 1
    full = full_boot_seconds(deployed, scratch)
    yield "Frozen: boot with a full journal", full, "s", "at most", 1
    yield "Frozen: heap in use", heap(table)[0] / KB, "KB", "at most", 70
    yield "Frozen: an ordinary roll", play_hand(table)[0], "ms", "at most", 20


def main(uf2, frozen_uf2=None):
    figures = Table("Measure (emulated RP2040)", "Result", "Target", "")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        frozen = measure_frozen(frozen_uf2, scratch) if frozen_uf2 else ()
        measures = chain(measure_stock(uf2, scratch), measure_largest(uf2, scratch), frozen)
        for name, result, unit, *goal in measures:
            row = [name, f"{result:.{2 if unit == 's' else 1}f} {unit}"]
            print(*row, sep=": ", file=sys.stderr, flush=True)
            if goal:
                bound, target = goal
                holds = BOUNDS[bound](result, target)
                missed |= not holds
                row += [f"{bound} {target} {unit}", "holds" if holds else "MISSED"]
            figures.add_row(*row)
    Console().print(figures)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
