"""One journal that the real firmware wrote under one configuration after another."""

from contextlib import closing

import pytest

from firmware import commands, outcomes
from host_tools.simulator.script import ScriptPlayer
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from host_tools.web.app import create_app
from host_tools.web.site import Site
from tests.host_tools.replay.test_hands import hands
from tests.support.cli import json_lines, lammer_here
from tests.support.tables import ASIA, CRAPS, table_file
from tests.support.unsigned_journal import (
    HR,
    SEVEN,
    TWO_NUMBERS,
    UnsignedJournal,
    craps_config,
    slot,
)
from tests.support.web_clients import staff_member

WIN = "bet 1 hot-roller 5;roll 1 3;roll 2 2;roll 1 4;roll 2 3;roll 1 4;roll 3 4;paid 1 hot-roller"
ONE_WAGER = 'table="CR-08"\ngame="craps"\nspots=4\n[wagers.sharp-shooter]\npaytable="SS-01"\n'
SHIFTS = (
    (CRAPS, WIN),
    (ASIA.replace("AP-01", "CR-07"), "bet 1 asia-poker 10;misdeal;paid 1 asia-poker"),
    (ONE_WAGER + "min=1\nmax=9", "bet 2 sharp-shooter 7;roll 1 3;roll 3 4;clear;roll 2 2"),
    (CRAPS.replace("HR-2", "HR-1"), "roll 2 2;" + WIN),  # the point is still 4
)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The database, and each configuration's last record."""
    folder, ends = tmp_path_factory.mktemp("reconfigured"), []
    with Database(folder / "audit.db", create=True) as database:
        for text, script in SHIFTS:
            with SimulatedTable(table_file(folder, text), folder / "table") as table:
                player = ScriptPlayer(table, database)
                events = [event for line in script.split(";") for event in player.play(line)]
                player.finish()
            assert "refused" not in [event["type"] for event in events]
            ends.append(database.journals()[0].cursor.number)
    return folder / "audit.db", ends


def replay(played, *options):
    (data,) = json_lines(lammer_here("replay", "--db", played[0], "--json", *options))
    return data


def test_each_hand_lies_under_one_configuration(played):
    listed = replay(played)["hands"]
    assert [(each["table"], each["game"], each["staked"]) for each in listed] == [
        ("CR-07", "craps", 500),
        ("CR-07", "asia-poker", 0),
        ("CR-08", "craps", 700),
        ("CR-08", "craps", 0),
        ("CR-07", "craps", 500),
    ]
    assert not any(each["disagreements"] for each in listed)
    for number in (1, 2, 3, 5):
        hand = replay(played, "--hand", number)
        assert (hand["steps"][0]["type"], hand["unpaid"]) == ("config", [])


def test_a_hand_over_keeps_the_words_of_its_own_game(played):
    shown = lammer_here("replay", "--db", played[0], "--hand", 2).stdout
    assert "cleared: spot 1 asia-poker, no win to pay" in shown
    assert "asia-poker" not in lammer_here("replay", "--db", played[0], "--hand", 3).stdout


def test_a_restart_is_found_under_the_name_that_the_table_had_then(played):
    boot = played[1][1] + 1
    assert replay(played, "--table", "CR-07", "--record", boot)["hand"] == 2


def test_the_pit_lists_each_game_in_its_own_terms(played, tmp_path):
    with closing(Site(played[0], KeyStore(), tmp_path / "web")) as site:
        page = staff_member(create_app(site)).get("/pit/hands?table=CR-07").text
    assert all(f">{each}</a>" in page for each in ("Hand 1", "Round 2", "Hand 5"))


def won():
    journal = UnsignedJournal()
    journal.bet(1, HR)
    journal.roll(*TWO_NUMBERS, SEVEN)
    return journal


def test_a_win_that_is_handed_over_in_steps_is_paid_and_makes_no_hand():
    journal = won()
    for way in (outcomes.PAY, outcomes.HAND_BACK):
        journal.write(commands.MOVED, slot(1, HR), 1 << way)
    journal.configure(craps_config(hot_roller="HR-1"))
    journal.roll("22")
    first, second = hands(journal)
    assert (first["unpaid"], first["steps"][-1]["type"], second["rolls"]) == ([], "moved", 1)


def test_no_hand_over_is_sought_under_a_later_configuration():
    journal = won()
    journal.configure(craps_config(hot_roller="HR-1"))
    journal.write(commands.PAID, slot(1, HR), 0, 0, 2500)
    first, _ = hands(journal)
    assert (first["unpaid"], first["afterwards"]) == ([{"spot": 1, "wager": HR}], [])


def test_a_time_under_another_name_finds_no_hand(tmp_path):
    journal = UnsignedJournal()
    for name in ("CR-08", "CR-07"):
        journal.roll("22", SEVEN, seconds=600)
        journal.configure(craps_config(name))
    journal.roll("22", seconds=600)
    with Database(tmp_path / "audit.db", create=True) as database:
        journal.store(database)
    asked = "replay", "--db", tmp_path / "audit.db", "--at", "2026-03-01 12:30", "--table"
    assert "hand 2" in lammer_here(*asked, "CR-08").stdout
    assert "No hand matches" in lammer_here(*asked, "CR-07").stderr
