"""Journals that the real firmware wrote, on simulated hardware."""

import pytest

from firmware import commands
from firmware.journal.records import Record
from host_tools.audit.live import ask_table
from host_tools.link.table_sync import TableSync
from host_tools.simulator.script import ScriptPlayer
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from tests.support.journals import alter, audit, findings, located
from tests.support.people import ask, host_link, step_payout
from tests.support.tables import CRAPS, table_file

WIN = "bet 1 hot-roller 5; bet 2 sharp-shooter 5; roll 1 3; roll 1 4; roll 2 3; roll 2 2; roll 3 3"
OWN_ODDS = 'pays = { 2 = "4 to 1", 3 = "11 for 1", 4 = "20 to 1", 5 = "50 to 1", 6 = "200 to 1" }'


def play(table, database, script):
    KeyStore().add(table.folder.key())
    player = ScriptPlayer(table, database)
    events = [event for line in script.split(";") for event in player.play(line)]
    assert "refused" not in [event["type"] for event in events]
    player.finish()


def play_unsynced(table, script):
    link = host_link(table)
    assert not any(link.command(line) for line in script.split(";"))


def sync(table, database):
    TableSync(host_link(table), database).take_statement()


def live(table):
    return [lambda: ask_table(table.link_line, KeyStore())]


def brief_run(tmp_path):
    """A table to stop mid-test. `simulate` then starts it again, from the same folder."""
    return SimulatedTable(table_file(tmp_path), tmp_path / "table")


def test_honest_play_passes_across_a_change_of_configuration(simulate, database, tmp_path):
    with brief_run(tmp_path) as table:
        play(table, database, f"{WIN}; roll 3 4; sim power-cycle; sim door open; sim door shut")
        for _ in range(3):
            step_payout(table)
        play(table, database, "bet 3 hot-roller 2; sim key on; void; sim power-cycle; no-roll")
        ask(table, "roll 2 5")
        for _ in range(6):
            step_payout(table)
    table = simulate(CRAPS.replace('paytable = "HR-2"', OWN_ODDS))
    play(table, database, f"{WIN}; roll 3 4")

    _, report = audit(database)
    assert (report.table, report.findings, report.notes) == ("CR-07", [], [])
    kinds = [Record(raw).kind for _, raw in database.records(1)]
    assert kinds.count(commands.CONFIG) == 2
    assert {commands.PAID, commands.MOVED, commands.VOID, commands.DOOR} <= set(kinds)
    assert report.replayed == report.signed_head == len(kinds)


@pytest.fixture
def rolled_back(simulate, database, tmp_path):
    """A table put back to an image from before a hand that the host has."""
    with brief_run(tmp_path) as table:
        play(table, database, "roll 1 1")
    image = table.folder.fram.read_bytes()
    with brief_run(tmp_path) as table:
        play(table, database, f"{WIN}; roll 3 4")
    assert not findings(database)
    table.folder.fram.write_bytes(image)
    return simulate()


@pytest.mark.parametrize("rolls", [0, 30], ids=["behind", "played on past the host"])
def test_a_table_rolled_back_to_an_older_image(rolled_back, database, rolls):
    for _ in range(rolls):
        play_unsynced(rolled_back, "roll 6 6")
    assert findings(database, live(rolled_back))
    sync(rolled_back, database)
    assert "rollback" in [finding.check for finding in findings(database)]


def test_a_cut_off_tail_hides_until_the_table_is_asked(table, database):
    play(table, database, WIN)
    kept = database.journals()[0].cursor
    play(table, database, "roll 3 4")
    assert not findings(database, live(table))
    alter(
        database.path,
        f"DELETE FROM records WHERE number > {kept.number}; UPDATE journals SET "
        f"number = {kept.number}, position = {kept.position}, tag = x'{kept.tag.hex()}'",
    )
    assert located(database) == [("tail", kept.number + 1)]
    alter(database.path, "DELETE FROM statements WHERE id > 1")
    assert not findings(database)
    assert located(database, live(table)) == [("tail", kept.number + 1)]


def test_a_journal_deleted_whole_is_found_by_its_table(table, database, maker):
    maker.play(20)
    with Database(None, create=True) as elsewhere:
        play(table, elsewhere, WIN)
    (finding,) = findings(database, live(table))
    assert "no such journal" in finding.found


def test_unsynced_records_are_audited_from_the_table_and_not_acknowledged(table, database):
    play(table, database, WIN)
    stored = database.journals()[0].cursor.number
    play_unsynced(table, "roll 3 4; roll 1 1")
    _, report = audit(database, live(table))
    assert (report.findings, report.signed_head) == ([], stored + 2)
    assert host_link(table).statement().facts["acked_number"] == stored
    assert database.record(1, stored + 1) is None


def test_records_after_the_last_statement_are_a_note(table, database):
    play(table, database, WIN)
    play(table, database, "roll 3 4")
    alter(database.path, "DELETE FROM statements WHERE id > 1")
    _, report = audit(database)
    assert not report.findings
    assert "normal during a sync" in report.notes[0]
