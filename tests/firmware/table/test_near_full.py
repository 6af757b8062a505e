"""With no host, the journal warns, then stops new wagers, and still settles the live ones."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from benchmarks.capacity import TARGET_HOURS, hours_held
from firmware import commands
from firmware.journal.storage import RING_ADDRESS
from firmware.table.reserve import LONGEST_HAND
from host_tools.link.client import LinkLost
from host_tools.simulator.folder import TableFolder
from tests.support.memory import stored_records
from tests.support.micropython import run_on_micropython
from tests.support.people import HR, SS, ask, display, host_link, state, step_payout
from tests.support.tables import ASIA, CRAPS, table_file

FILL = Path(__file__).parent / "on_micropython" / "fill.py"
TABLE = CRAPS + '[supervisor]\nwin_over = 1\n[hardware]\nlink = "uart"\n'
FULL = "the journal is full: connect the host"
EVERY_SLOT = [f"{spot} {wager}" for spot in range(1, 17) for wager in (HR, SS)]


@pytest.fixture
def filled(tmp_path, simulate):
    """Starts the table with just under so many bytes free above one of the reserve's levels."""
    folder = TableFolder(tmp_path / "small")

    def start(level, above, text=TABLE):
        if not folder.fram.exists():
            folder.install(table_file(tmp_path, text), fram_bytes=128 * 1024)
        run_on_micropython(FILL, folder.path, level, above)
        return simulate(text, folder=folder)

    return start


def full_with(filled, text, *lines):
    """A table that records only what winds it down, with these lines played before."""
    table = filled("wagers", 800, text)
    play(table, *lines)
    table.power_off()
    return filled("settling", 0, text)


def play(table, *lines):
    link = host_link(table)
    for line in lines:
        assert link.command(line) is None, line


def acknowledge_all(table):
    link = host_link(table)
    end = link.statement()
    link.acknowledge(end.number, end.position)
    table.wait(3000)


def test_it_warns_then_refuses_wagers_until_the_host_acknowledges(filled):
    table = filled("wagers", 100)
    assert display(table)[1] == "F11 JOURNAL FILLING"
    assert state(table, 5, HR) == "open"

    play(table, "bet 1 hot-roller 5", *["clock 0"] * 5)

    assert display(table)[1] == "F10 JOURNAL FULL"
    assert state(table, 5, HR) == "shut"
    assert host_link(table).command("bet 2 hot-roller 5") == FULL
    acknowledge_all(table)
    assert "faults: none" in ask(table, "status")
    play(table, "bet 2 hot-roller 5")


def test_nothing_can_use_up_the_room_for_the_longest_hand_and_its_held_wins(filled):
    table = filled("wagers", 800)
    play(table, *[f"bet {slot} 100" for slot in EVERY_SLOT])
    table.power_off()
    table = filled("settling", 0)
    kept = table.folder.fram.read_bytes()[RING_ADDRESS:][: host_link(table).statement().position]
    play(table, "close")
    number = host_link(table).statement().number

    for _ in range(3):
        for on in (True, False):
            table.turn_key(on)
            table.set_door(on)
        table.power_cycle()
        link = host_link(table)
        assert {link.command(line) for line in ("no-roll", "close", "void", "clock 1")} == {FULL}
    assert host_link(table).statement().number == number

    points = ["roll 1 3", "roll 2 2", "roll 1 4", "roll 2 3", "roll 4 6", "roll 5 5", "roll 3 3"]
    play(table, *points, *["roll 1 1"] * (LONGEST_HAND - len(points) - 1), "roll 3 4")
    link = host_link(table)
    assert link.command(f"paid {EVERY_SLOT[0]}") == "that win needs the supervisor's key"
    for slot in EVERY_SLOT:
        table.turn_key(True)
        assert link.command(f"paid {slot}") is None
        table.turn_key(False)

    assert is_wound_down(table)
    assert link.command("roll 3 4") == FULL
    assert table.folder.fram.read_bytes()[RING_ADDRESS:].startswith(kept)
    key_on, paid, key_off = stored_records(table)[-3:]
    assert (key_on.fields, paid.kind, key_off.fields) == ([1], commands.PAID, [0])


def is_wound_down(table):
    return {"wagers: 0", "losers to clear: 0, payouts due: 0"} <= set(ask(table, "status"))


def test_the_shaker_winds_it_down_through_a_failed_throw_and_a_refused_read(filled):
    text = TABLE + 'shaker = "automatic"\ndice_head = true\nshake_ms = 400\nrest_ms = 300\n'
    table = full_with(filled, text, "bet 1 hot-roller 5", "bet 2 sharp-shooter 5")

    assert table.throw([1, 3]) is None
    table.set_chip("dome", "jammed", True)
    table.throw([2, 2])
    assert display(table)[2] == "NO ROLL 8=again"
    table.set_chip("dome", "jammed", False)
    table.throw([2, 2], trouble="cocked")
    table.press("22")
    table.throw([1, 4])
    table.press("A23")
    table.throw([3, 3])
    table.throw([3, 4])
    table.turn_key(True)
    for _ in range(2):
        step_payout(table)

    assert is_wound_down(table)
    assert table.throw([3, 4]) == FULL


def test_a_first_die_still_shuts_betting_and_the_console_and_keypad_wind_it_down(filled):
    bets = ["bet 1 hot-roller 5", "bet 2 hot-roller 5", "buy-in 3 10", "terminal 3 hot-roller 5"]
    table = full_with(filled, TABLE, *bets)

    table.press("1")
    assert host_link(table).command("bet 1 hot-roller 0") == "that wager is locked until it settles"
    table.press("3")
    assert "only reads" in ask(table, "roll 3 4")[0]
    table.turn_key(True)
    assert "ok" in ask(table, "roll 3 4")
    table.press("##" + "C3#4#")

    assert is_wound_down(table)
    assert not [line for line in ask(table, "status") if "credits" in line]
    assert (stored_records(table)[-4].kind, stored_records(table)[-4].fields) == (commands.KEY, [1])


def test_an_asia_poker_round_is_put_right_and_settled_with_a_class_that_needs_the_key(filled):
    text = ASIA + '[hardware]\nlink = "uart"\n'
    table = full_with(filled, text, "bet 1 asia-poker 10", "bet 1 asia-bonus 1")

    table.press("123" + "21")
    table.turn_key(True)
    table.press("81#1" + "62" + "91929394" + "5142" + "21#" + "#")
    assert display(table)[1:3] == ["SPOT 1 MAIN D=done", "PAY $10.00"]
    for _ in range(2):
        step_payout(table)

    assert is_wound_down(table)


def test_late_chips_are_not_recorded_once_wagers_stop(filled):
    table = filled("wagers", 0)
    number = host_link(table).statement().number

    table.set_sensor(1, HR, True)

    assert state(table, 1, HR) == "late"
    assert host_link(table).statement().number == number


def test_a_boot_and_an_opened_door_are_recorded_once_there_is_room(filled):
    table = filled("settling", 0)
    table.set_door(True)
    table.set_door(False)
    number = host_link(table).statement().number

    acknowledge_all(table)

    later = [(record.kind, record.fields[0]) for record in stored_records(table)[number:]]
    assert [note for note in later if note[0] != commands.FAULT] == [
        (commands.BOOT, commands.POWER_ON),
        (commands.DOOR, 1),
        (commands.DOOR, 0),
    ]


def test_an_acknowledgement_must_name_a_records_own_end(table):
    link = host_link(table)
    first = link.statement()
    for _ in range(3):
        link.command("close")
    later = link.statement()
    link.command("close")

    with pytest.raises(LinkLost, match="no such place"):
        link.acknowledge(first.number, later.position)
    link.acknowledge(first.number, first.position)

    assert json.loads(link.statement().text)["acked_number"] == first.number


@pytest.mark.parametrize("points", [(4, 5, 6, 8, 9, 10), (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)])
def test_the_odds_against_a_longer_hand(points):
    ways = {point: 6 - abs(point - 7) for point in points}
    come_out, on = 1, dict.fromkeys(points, 0)
    for _ in range(LONGEST_HAND):
        made = sum(on[point] * ways[point] for point in points)
        on = {point: on[point] * (30 - ways[point]) + come_out * ways[point] for point in points}
        come_out = come_out * (36 - sum(ways.values())) + made

    assert Fraction(come_out + sum(on.values()), 36**LONGEST_HAND) < Fraction(1, 10**18)


def test_a_day_of_a_full_table_fits():
    assert hours_held(seed=1) >= TARGET_HOURS
