"""No slip at the keypad becomes a roll or a bet, and one throw is one roll."""

import random
import re

import pytest

from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.people import HR, SS, display, host_link, serial_lines, state
from tests.support.tables import ASIA, CRAPS

UART = '\n[hardware]\nlink = "uart"\n'
SHAKER = UART + 'shaker = "automatic"\ndice_head = true\n'
SHUT = "betting is shut: a die has been keyed"
COUNTED = "that throw is counted already: close betting for a new one"


@pytest.fixture
def table(simulate):
    table = simulate(CRAPS + UART)
    serial_lines(table)
    return table


def records(table):
    """What the console has told of since last asked, without the records' numbers."""
    return [line.split(" ", 1)[1] for line in serial_lines(table) if line.startswith("#")]


def plays(table):
    return [each for each in records(table) if each.startswith(("roll", "shake", "bet", "paid"))]


@pytest.mark.parametrize(
    "keys",
    [
        "C22#25#",  # no such spot
        "C0#125#",
        "C1A2#15#",  # a letter in the spot
        "C2#925#",  # no such wager
        "C2#D15#",
        "C2#12D5#",  # a letter in the stake
        "C2#100000000012#",  # more digits than the field holds
        "C2#425#",  # cash-out's number, where the wager's was meant
        "2#125#",  # C was missed
        "37",
    ],
)
def test_a_refusal_swallows_the_rest_of_its_entry_and_no_more(table, keys):
    table.press(keys)
    assert display(table)[0].startswith("NO: ")
    assert plays(table) == []
    table.press("61")
    assert plays(table) == ["roll 6-1 (keypad)"]


@pytest.mark.parametrize("begun", ["C22#", "C22#1", "C", "C3", "C3#", "C3#27"])
def test_c_starts_an_entry_afresh(table, begun):
    table.press(begun + "C2#125#")
    assert plays(table) == ["bet spot 2 hot-roller $25.00 (keypad)"]


@pytest.mark.parametrize(("results", "keys"), [("", "85#1"), ("1", "9#")])
def test_a_refused_entry_gives_no_seat_a_result_and_settles_no_round(simulate, results, keys):
    table = simulate(ASIA)
    table.press("C1#110#123" + results)
    serial_lines(table)
    table.press(keys)
    assert records(table) == []


def test_a_first_die_shuts_betting_to_every_input(table):
    table.set_sensor(3, HR, True)
    link = host_link(table)
    link.command("buy-in 2 100")
    records(table)

    table.press("2")

    assert state(table, 1, HR) == "shut"
    for line in ("bet 1 hot-roller 25", "terminal 2 hot-roller 25", "bet 3 hot-roller 0"):
        assert link.command(line) == SHUT
    table.set_sensor(4, HR, True)
    table.set_sensor(3, HR, False)
    table.press("C5#15#22")
    assert plays(table) == ["roll 2-2 (keypad)"]
    assert (state(table, 3, HR), state(table, 4, HR)) == ("locked", "late")


def test_it_shuts_asia_poker_too_and_a_wrong_key_swallows_the_third_die(simulate):
    table = simulate(ASIA + UART)
    table.press("172")
    assert host_link(table).command("bet 1 asia-poker 25") == SHUT
    table.press("123")
    assert plays(table) == ["shake 1 2 3 (keypad)"]


def test_a_stray_press_is_cancelled_by_one_key_or_by_itself_and_that_is_recorded(table):
    table.set_sensor(1, HR, True)
    records(table)
    table.press("3*")
    table.press("5")
    table.wait(5100)

    assert records(table) == [
        "first die 3: betting is shut (keypad)",
        "die cancelled: by the dealer (keypad)",
        "first die 5: betting is shut (keypad)",
        "die cancelled: no more dice came (keypad)",
    ]
    assert (state(table, 1, HR), state(table, 1, SS)) == ("placed", "open")
    table.press("22")
    assert plays(table) == ["roll 2-2 (keypad)"]


def test_a_power_cut_between_the_dice_does_not_reopen_betting(table):
    table.press("3")
    table.power_cycle()
    table.wait(10_000)

    assert host_link(table).command("bet 1 hot-roller 5") == SHUT
    assert display(table)[2:] == ["Key all the dice", "*=no throw: reopen"]
    table.press("*")
    assert host_link(table).command("bet 1 hot-roller 5") is None


@pytest.mark.parametrize(
    "script",
    [
        ["sim throw 2 2", "sim press 22"],
        ["sim throw 2 2", "sim press 23"],
        ["sim throw 2 2", "roll 2 2"],
        ["sim throw 2 2", "bet 1 sharp-shooter 0", "sim wait 60", "sim press 22"],
        ["sim throw 2 2", "sim power-cycle", "sim press 22"],
        ["sim press 8", "sim press 22", "sim wait 10"],
    ],
)
def test_dice_entered_after_the_shakers_throw_are_no_second_roll(simulate, script):
    table = simulate(CRAPS + SHAKER)
    table.set_next_dice([2, 2])
    with Database(None, create=True) as database:
        player = ScriptPlayer(table, database)
        for line in script:
            list(player.play(line))

    table.wait(4100)
    assert display(table)[0] == "2-2 POINT 4 BETS"
    table.press("A22")
    assert display(table)[0] == "2-2 COME-OUT BETS"


def test_a_roll_from_elsewhere_between_two_keyed_dice_ends_their_entry(table):
    table.press("2")
    host_link(table).command("roll 2 2")
    table.press("2")
    table.press("13")
    assert plays(table) == ["roll 2-2 (host)", "roll 1-3 (keypad)"]


def test_the_same_dice_from_a_second_input_are_the_same_throw(table):
    link = host_link(table)
    table.press("13")
    assert link.command("roll 3 1") == COUNTED
    table.press("13")
    assert link.command("close") is link.command("roll 3 1") is None
    assert len(plays(table)) == 3


@pytest.mark.parametrize("begun", ["9", "C1#15"])
def test_an_entry_does_not_outlast_the_roll_that_it_was_begun_before(table, begun):
    table.turn_key(True)
    table.press("11" + begun)
    host_link(table).command("roll 6 6")
    records(table)
    table.press("#")
    assert "play has moved on" in " ".join(display(table))
    assert records(table) == []


def entry(chance):
    """(keys, the play that they mean or None). Each wrong one has one slip."""
    spot, wager, stake = chance.randint(1, 16), chance.choice("12"), chance.randint(1, 66)
    first, second, wrong = chance.randint(1, 6), chance.randint(1, 6), chance.choice("7890D")
    bet = f"bet spot {spot} {(HR, SS)[int(wager) - 1]} ${stake}.00"
    return chance.choice(
        [
            (f"{first}{second}", f"roll {first}-{second}"),
            (f"C{spot}#{wager}{stake}#", bet),
            (f"C{spot + 16}#{wager}{stake}#", None),
            (f"C{spot}D#{wager}{stake}#", None),
            (f"C{spot}#{wrong}{stake}#", None),
            (f"C{spot}#{wager}{stake}D#", None),
            (f"C{spot}#{wager}{stake}*", None),
            (f"{first}{wrong}*", None),
            (f"{first}*", None),
        ]
    )


def test_a_run_of_entries_with_slips_makes_only_those_that_were_whole(table):
    chance = random.Random(1)
    made = []
    for _ in range(200):
        keys, meant = entry(chance)
        table.press(keys)
        found = [each for each in plays(table) if not each.startswith("paid")]
        # The rules may refuse a bet, but never a roll.
        may_fail = not meant or meant.startswith("bet")
        assert found == [f"{meant} (keypad)"] or (may_fail and not found), keys
        made += found
    assert {each.split()[0] for each in made} == {"bet", "roll"}


@pytest.mark.parametrize("count", [1500, pytest.param(30_000, marks=pytest.mark.full)])
def test_random_keys_make_no_roll_or_bet_that_was_not_keyed_whole_and_shown(table, count):
    chance = random.Random(count)
    keys, made = "", set()
    runs = [*"1234567890ABCD*#", *"123456#*", "C1#", "C2#1", "C1#21", "5#"]
    while len(keys) < count:
        for key in chance.choice(runs):
            shown = display(table)
            table.press(key)
            keys += key
            for play in plays(table):
                kind, *words = play.split()
                made.add(kind)
                if kind == "roll":
                    assert keys[-2:] == words[0].replace("-", "")
                    assert shown[2] == f"DICE {keys[-2]}-_"
                elif kind == "bet":
                    assert (words[1], words[2], words[3].lstrip("$")) == keyed_bet(keys)
        if chance.random() < 0.02:
            table.wait(6000)
    assert made >= {"roll", "bet"}


def keyed_bet(keys):
    """Reads the keys since the last C by the dealer's card."""
    entry = keys.rpartition("C")[2]
    spot, rest = _field(entry)
    rest = rest.lstrip("#")
    amount, after = _field(rest[1:])
    assert re.fullmatch(r"\d+", spot) and re.fullmatch(r"\d*(A\d\d?)?", amount) and not after
    dollars = float(amount.replace("A", "."))
    return str(int(spot)), {"1": HR, "2": SS}[rest[0]], f"{dollars:.2f}" if dollars else "taken"


def _field(keys):
    text = ""
    for at, key in enumerate(keys):
        if key == "#" and text:
            return text, keys[at + 1 :]
        text = text[:-1] if key == "B" else text + key.strip("#")
    raise AssertionError(f"{keys} was never entered")
