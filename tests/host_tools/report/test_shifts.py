"""Shifts, dealers and exceptions, held against a script, the ledger and a count of chips."""

import csv
import io

import pytest

from firmware import commands
from host_tools.journal.events import events_of
from host_tools.replay import hands_of
from host_tools.report import Scope, build_report
from host_tools.report.as_json import report_as_json
from host_tools.store.database import Database
from host_tools.store.timeline import timeline
from tests.support.cli import json_lines, lammer_here
from tests.support.journals import alter
from tests.support.office import RandomShift, scripted_shift, tray_of
from tests.support.shifts import STAFFED, Script
from tests.support.tables import ASIA, table_file
from tests.support.unsigned_journal import UnsignedJournal, craps_config


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return scripted_shift(tmp_path_factory.mktemp("shift"))


def report(path, *options):
    return json_lines(lammer_here("report", "--db", path, "--json", *options))[0]


def record_of(events, line):
    return next(each["record"] for each in events if each["line"] == line)


def some(lines, *names):
    return [tuple(each.get(name) for name in names) for each in lines]


def test_each_shift_and_dealer_has_its_own_money(played):
    path, events = played
    data = report(path)
    names = "staked", "returned", "voids", "hand_pays", "written_off"
    assert some([data], *names) == [(22_500, 15_000, 1, 1550, 2500)]
    assert some(data["by_shift"], "shift", "dealers", "limits", *names) == [
        (1, [11, 12], ["standard"], 2500, 15_000, 1, 1250, 2500),
        (None, [12], ["standard"], 0, 0, 0, 300, 0),
        (2, [12], ["standard", "weekend"], 20_000, 0, 0, 0, 0),
    ]
    # 12 voided the roll that 11 keyed, and it leaves the figures of 11.
    assert some(data["by_dealer"], "dealer", "refunded", *names) == [
        (11, 500, 0, 0, 0, 0, 0),
        (12, 0, 22_500, 15_000, 1, 1550, 2500),
    ]
    first = data["by_shift"][0]
    assert (first["opened"]["supervisor"], first["closed"]["supervisor"]) == (91, 92)
    counted = tray_of([each for each in events if each["record"] < first["closed"]["record"]])
    assert first["tray_gain"] == first["tray_moved"] == counted == -16_250


def test_every_format_gives_the_same_figures(played, tmp_path):
    files = {name: tmp_path / name for name in ("csv", "shifts-csv", "html", "closing-sheet")}
    options = [each for name, path in files.items() for each in (f"--{name}", path)]
    shown = lammer_here("report", "--db", played[0], *options).stdout
    texts = {name: path.read_text(encoding="utf-8-sig") for name, path in files.items()}
    for text in (shown, texts["html"], texts["closing-sheet"]):
        assert all(each in text for each in ("-$162.50", "$12.50", "$150.00"))
    rows = csv.DictReader(io.StringIO(texts["shifts-csv"]))
    assert some(rows, "by", "hand_pays_dollars", "tray_gain_dollars") == [
        *(("shift", "12.50", "-162.50"), ("shift", "3.00", "-3.00"), ("shift", "0.00", "200.00")),
        *(("dealer", "0.00", ""), ("dealer", "15.50", "")),
    ]
    rows = csv.DictReader(io.StringIO(texts["csv"]))
    assert sum(float(row["hand_pays_dollars"]) for row in rows) == 15.5


def test_a_sheet_is_of_one_whole_shift(played, tmp_path):
    def sheet(*options):
        return lammer_here("report", "--db", played[0], "--closing-sheet", page, *options).stderr

    page = tmp_path / "sheet.html"
    assert "no shift 3. The last is 2" in sheet("--shift", 3)
    assert "a whole shift" in sheet("--from", "2026-01-01")
    assert sheet("--shift", 2) == "" and "NOT CLOSED" in page.read_text()


def test_each_exception_names_its_people(played):
    path, events = played
    lines = json_lines(lammer_here("exceptions", "--db", path, "--json"))
    assert some(lines, "type", "dealer", "supervisor", "login", "reason", "status") == [
        ("refund", 11, 91, None, "late-bet", None),
        ("restake", 11, 91, "ann", "miskeyed", None),
        ("held-win", 11, None, None, None, "voided"),
        ("void", 12, 92, None, None, None),
        ("write-off", 12, 92, None, "player-left", None),
        ("set-point", 12, 92, None, "other", None),
        ("hand-pay", 12, 92, None, "dispute", None),
        ("door", 12, None, None, None, None),
        ("held-win", 12, 91, None, None, "released"),
        ("hand-pay", 12, 92, None, "other", None),
    ]
    assert lines[3]["record"] == record_of(events, "void") == lines[2]["voided_by"]
    every = json_lines(lammer_here("exceptions", "--db", path, "--json", "--wrong-pins"))
    assert some(every[len(lines) :], "type", "staff") == [("wrong-pin", 11)]


def test_a_replay_follows_the_corrections(played):
    listed = json_lines(lammer_here("replay", "--db", played[0], "--json"))[0]["hands"]
    assert some(listed, "staked", "disagreements") == [(2500, 0), (20_000, 0)]
    shown = " ".join(lammer_here("replay", "--db", played[0], "--hand", 1).stdout.split())
    for words in ("set-point: 6 (other), approved by 92", "login ann asks", "sign-in: 12"):
        assert words in shown


def test_an_asia_refund_takes_the_bonus_and_a_restake_stands(simulate):
    script = Script(simulate(ASIA))
    script.play("bet 1 asia-poker 10", "bet 1 asia-bonus 5", "bet 2 asia-poker 10", "shake 1 2 3")
    script.play("sim key on", "refund 1 asia-poker sensor", "restake 2 asia-poker 20 miskeyed")
    script.play("surrender 2")
    script.player.finish()
    built = build_report(script.database, Scope())
    assert some(built.exceptions, "type", "stake") == [("refund", 1500), ("restake", 2000)]
    assert [each.live_stakes for each in built.positions.values()] == [0]
    (hand,) = hands_of("", timeline(script.database, script.database.journals()[0]))
    assert [each["stake"] for step in hand.steps for each in step.settlements] == [2000]
    assert not any(step.disagreement for step in hand.steps)


def test_after_a_gap_nobody_is_named(played, tmp_path):
    path, events = tmp_path / "gap.db", played[1]
    path.write_bytes(played[0].read_bytes())
    relief = next(e["record"] for e in events if e["type"] == "sign-in" and e["staff"] == 12)
    alter(path, f"DELETE FROM records WHERE number = {relief}")
    listed = lammer_here("exceptions", "--db", path, "--json")
    assert f"record {relief}: missing" in listed.stderr
    assert some(json_lines(listed)[2:4], "type", "dealer", "status") == [
        ("held-win", 11, "unknown"),
        ("void", None, None),
    ]
    data = report(path)
    assert some(data["by_dealer"], "dealer", "staked") == [(11, 0), (None, 22_500)]
    before, after = data["by_shift"][:2]
    assert (before["closed"], after["opened"], after["unread_records"]) == (None, None, 1)


def test_credits_are_unknown_from_a_gap_until_the_table_is_clear():
    def credits():
        with Database(None, create=True) as database:
            journal.store(database)
            return report_as_json(build_report(database, Scope()))["credits"][0]["outstanding"]

    journal = UnsignedJournal()
    del journal.raws[journal.write(commands.BUY_IN, 1, 700)]
    journal.write(commands.CASH_OUT, 1, 0, 0, 700)
    assert credits() is None
    journal.write(commands.CLOSE_TABLE)
    journal.write(commands.BUY_IN, 1, 200)
    assert credits() == 200


def test_what_ends_an_approval_a_login_and_a_set_of_limits():
    staffed = craps_config() | {"staff": {}, "limits": [{"name": "high", "wagers": {}}]}
    journal = UnsignedJournal()
    journal.configure(staffed)
    journal.write(commands.LIMITS, 1)
    journal.write(commands.SIGN_IN, 11)
    journal.write(commands.APPROVE, 91)
    journal.write(commands.BY, text=b"ann")
    wanted = {journal.write(commands.BOOT): (11, 91, None, "high")}
    wanted[journal.configure(staffed)] = 11, 91, None, "high"
    wanted[journal.write(commands.STAFF, 91, commands.DEALER)] = 11, None, None, "high"
    journal.write(commands.APPROVE, 92)
    wanted[journal.write(commands.SIGN_IN, 92)] = 92, None, None, "high"
    wanted[journal.write(commands.STAFF, 92, commands.NO_ROLE)] = None, None, None, "high"
    journal.write(commands.SIGN_IN, 11)
    wanted[journal.configure(craps_config())] = None, None, None, "standard"
    with Database(None, create=True) as database:
        duties = {each.number: each.duty for each in timeline(database, journal.store(database))}
    assert {
        n: (duties[n].dealer, duties[n].supervisor, duties[n].login, duties[n].limits)
        for n in wanted
    } == wanted


@pytest.mark.parametrize("seed", range(4))
def test_random_shifts_agree_with_the_ledger_and_the_chips(tmp_path, seed):
    with Database(None, create=True) as database:
        table = RandomShift(database, table_file(tmp_path, STAFFED).config(), seed)
        ledger = table.maker.ledger
        for _ in range(4):
            table.play(600)
            (position,) = build_report(database, Scope()).positions.values()
            assert position.live_stakes == sum(sum(each.stakes) for each in ledger.game.wagers)
            assert position.live_wagers == ledger.game.live_count()
            assert [position.balances[n] for n in range(1, 17)] == ledger.credits.balances()
            table.close()
        data = report_as_json(build_report(database, Scope()))
        entries = list(timeline(database, database.journals()[0]))
    assert len(data["by_shift"]) == 4 and data["written_off"] and not data["unmatched_reversals"]
    for shift in data["by_shift"]:
        its = entries[shift["opened"]["record"] : shift["closed"]["record"]]
        counted = tray_of([event for e in its for event in events_of(e.record, e.config)])
        by_books = shift["hold"] - shift["hand_pays"] - shift["written_off"]
        assert shift["tray_gain"] == shift["tray_moved"] == counted == by_books
    for name in ("staked", "returned", "refunded", "voids", "hand_pays", "written_off"):
        assert {sum(e[name] for e in data[by]) for by in ("by_shift", "by_dealer")} == {data[name]}
    steps = [step for hand in hands_of("", entries) for step in hand.steps]
    assert [step.disagreement for step in steps if step.disagreement] == []
