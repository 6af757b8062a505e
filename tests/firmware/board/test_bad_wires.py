"""What the table does when a chip, a cable or the host misbehaves as its data sheet allows."""

import random

import pytest

from host_tools.files.resources import HW
from host_tools.link.client import Link
from host_tools.simulator.table import SimulatedTable
from host_tools.table_file import load_table


@pytest.fixture
def table(tmp_path):
    with SimulatedTable(load_table(HW / "tables" / "craps.toml"), tmp_path) as table:
        table.set_sensor(1, "hot-roller", True)
        yield table


def shown(table):
    return " ".join(" ".join(table.look().display).split())


def press_unheard(table, keys):
    """The table is busy, so the events wait in the keypad's controller."""
    for key in keys:
        for down in (True, False):
            table._process.order("key", key, down)


def longest_pause_ms(table, rolls):
    """Rolls make the console print. Each is keyed in 80 ms, unless the table waits."""
    longest = 0
    for _ in range(rolls):
        table.wait(3000)
        before = table.usb.now()
        table.press("22")
        table.wait(200)
        longest = max(longest, table.usb.now() - before)
    return longest * 1000


def test_play_never_waits_for_a_host_that_is_unplugged(table):
    table.set_chip("usb", "plugged", False)
    assert longest_pause_ms(table, 20) < 500
    assert table.look().boots == 1
    table.set_chip("usb", "plugged", True)
    link = Link(table.usb, lambda _: table.folder.key())
    link.poll()
    assert link.table_number > 20


def test_a_host_that_falls_asleep_costs_one_timeout_and_is_answered_when_it_wakes(table):
    table.set_chip("usb", "asleep", True)
    assert sum(longest_pause_ms(table, 1) > 500 for _ in range(20)) <= 1
    assert table.look().boots == 1
    table.set_chip("usb", "asleep", False)
    assert Link(table.usb, lambda _: table.folder.key()).command("close") is None


def test_play_never_waits_for_a_host_that_has_stopped_reading(table):
    for _ in range(150):
        table.usb.write(b"help\r")
        table.wait(100)
    table.wait(5000)
    unread = b"".join(iter(table._process.usb.read, b""))
    assert len(unread) > 60_000, "the port was meant to fill"
    table.usb.write(b"help\r" * 60)
    table.wait(5000)
    assert longest_pause_ms(table, 3) < 500
    assert table.look().boots == 1 and "POINT 4" in shown(table)


def test_five_keys_fit_the_controllers_queue(table):
    press_unheard(table, "C2#15")
    table.wait(100)
    assert "Stake $5_" in shown(table)


@pytest.mark.parametrize("keys", ["C2#125#", "C12#25#", "C2#125#44"])
def test_an_entry_that_lost_a_key_is_dropped_until_the_dealer_starts_again(table, keys):
    before = shown(table)
    press_unheard(table, keys)
    table.wait(100)
    table.press("25#")
    assert shown(table).startswith("KEYS LOST")
    table.press("*")
    assert shown(table) == before
    table.press("22")
    assert "POINT 4" in shown(table)


def test_a_die_keyed_before_keys_were_lost_is_forgotten_and_betting_stays_shut(table):
    table.press("3")
    press_unheard(table, "777777")
    table.wait(10_000)
    table.press("*")
    assert "CLOSED" in shown(table) and "Key all the dice" in shown(table)
    table.press("22")
    assert "POINT 4" in shown(table)


def test_a_keypad_that_lost_power_in_an_entry_drops_it(table):
    table.press("C2#11")
    table.set_chip("keypad", "attached", True)  # which starts it afresh
    table.press("0")
    table.wait(1500)
    table.press("#")
    assert shown(table).startswith("KEYS LOST")
    table.press("*")
    assert "1 wager " in shown(table)


@pytest.mark.parametrize("clocks", [1, 9])
def test_a_chip_that_holds_the_bus_is_clocked_free(table, clocks):
    table.set_chip("panel", "held_clocks", clocks)
    table.wait(2500)
    table.press("*22")
    assert "POINT 4" in shown(table) and "F1" not in shown(table)


def test_a_bus_that_a_reset_left_held_is_free_after_the_boot(table):
    table.set_chip("panel", "held_clocks", 7)
    table.reset()
    table.press("22")
    assert "POINT 4" in shown(table)


def test_noise_on_the_display_is_gone_in_ten_seconds(table):
    right = table.look().display
    noise = random.Random(16)
    spoilt = 0
    for burst in [b"\x18", b"\x2a\x79\x81", *(noise.randbytes(4) for _ in range(25))]:
        table.glitch("display", burst)
        spoilt += table.look().display != right
        table.wait(10_000)
        assert table.look().display == right, burst
    assert spoilt


def test_noise_on_the_strips_is_gone_in_a_second(table):
    right = table.look().lamps
    table.glitch("strips", bytes([200]) * 60)
    assert table.look().lamps != right
    table.wait(1100)
    assert table.look().lamps == right
