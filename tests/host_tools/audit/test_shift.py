"""The shift and its corrections, in records that are validly signed and wrong."""

import pytest

from benchmarks.journal_maker import JournalMaker
from firmware import commands as c
from firmware.commands import Command
from firmware.outcomes import COLLECT, HAND_BACK, PAY, Outcomes
from host_tools.audit.database import audit_database
from host_tools.store.keys import KeyStore
from tests.host_tools.audit.forging import force, version_1
from tests.support.credit_play import sync
from tests.support.journals import alter, findings, located, new_journal, reconfigure, say
from tests.support.shifts import OPENING, SECTIONS, STAFFED
from tests.support.tables import ASIA, CRAPLESS, table_file

ON = "sim key on; approve 91 0000"
OFF = "sim key off"
BET = "bet 1 hot-roller 5"
ON_CREDITS = "buy-in 1 20; terminal 1 hot-roller 5"
WIN = "roll 1 3; roll 2 2; roll 1 4; roll 2 3; roll 3 4"  # 5 to 1
OWES_CHIPS = f"{BET}; {WIN}; paid 1 hot-roller; void"  # $25, and the stake to put up
OWES_CREDITS = f"{ON_CREDITS}; {WIN}; cash-out 1; void"  # $30
ROUND = "bet 1 asia-poker 10; bet 1 asia-bonus 5; shake 1 2 3"
STAFFED_ASIA = ASIA + SECTIONS.replace("hot-roller", "asia-bonus")


@pytest.fixture
def start(database, tmp_path):
    """An open table with dealer 11 and supervisor 91, after honest play."""

    def start(script="", text=STAFFED, opening=(*OPENING, ON)):
        maker = JournalMaker(database, KeyStore(), table_file(tmp_path, text).config())
        honest(maker, ";".join([*opening, script]))
        return maker

    return start


def honest(maker, script):
    for line in filter(str.strip, script.split(";")):
        assert say(maker, line), line


def assert_found(database, maker, check, words, **facts):
    """The first finding is on the last record."""
    maker.sync(credits=maker.ledger.credits.balances(), **facts)
    first = findings(database)[0]
    assert (first.check, first.record) == (check, maker.journal.number)
    assert words in first.expected


SUPERVISED = [
    "void", "refund 1 hot-roller other", "restake 1 hot-roller 6 other", "set-point 6 other",
    "write-off 1 other", "hand-pay 1 5 other", "open-table", "close-table", "limits weekend",
]  # fmt: skip


@pytest.mark.parametrize("line", SUPERVISED)
@pytest.mark.parametrize(
    ("script", "words"), [(OFF, "key on"), (f"{OFF}; sim key on", "supervisor's approval")]
)
def test_what_needs_the_supervisor(database, start, line, script, words):
    maker = start(f"{BET}; roll 1 1; {script}")
    say(maker, line, forced=True)
    assert_found(database, maker, "control", words)


@pytest.mark.parametrize(
    ("script", "line", "check", "words"),
    [
        (OFF, "approve 91 0000", "control", "key on"),
        ("", "approve 12 0000", "control", "by a supervisor"),
        ("sign-in 92 0000", "approve 92 0000", "control", "not dealing"),
        ("", "approve 77 0000", "control", "on the roster"),
        ("staff 12 none", "sign-in 12 0000", "control", "on the roster"),
        ("sign-in 91 0000", "hand-pay 1 5 other", "control", "approval"),
        ("staff 91 dealer 0000", "hand-pay 1 5 other", "control", "approval"),
        ("sign-out", BET, "control", "no dealer"),
        ("staff 11 none", "roll 1 1", "control", "no dealer"),
        ("close-table", "roll 1 1", "control", "closed table"),
        ("", "open-table", "control", "is open"),
        ("close-table", "close-table", "control", "is closed"),
        (BET, "close-table", "control", "a wager is live"),
        (f"{BET}; roll 3 4", "close-table", "control", "a payout is due"),
        (f"{BET}; refund 1 hot-roller other", "close-table", "control", "a payout is due"),
        ("buy-in 1 5", "close-table", "control", "credits"),
        ("roll 1 1; close-table; open-table", "void", "rules", "no roll to take back"),
        ("roll 2 2; close-table; open-table", BET, "rules", "come-out"),
        ("limits weekend", BET, "rules", "$10.00 to $200.00"),
        ("limits weekend; limits standard", "bet 1 hot-roller 150", "rules", "$1.00 to $100.00"),
        ("limits weekend", "bet 1 sharp-shooter 150", "rules", "$1.00 to $100.00"),
        (f"{BET}; limits weekend", "restake 1 hot-roller 6 other", "rules", "$10.00 to"),
        (f"{OFF}; buy-in 1 1000", "buy-in 2 1000.01", "credits", "more than $1,000.00"),
        (f"{OFF}; sim key on", "buy-in 2 1000.01", "credits", "more than $1,000.00"),
        ("", "refund 1 hot-roller other", "rules", "no live"),
        ("", "restake 1 hot-roller 5 other", "rules", "no live"),
        (BET, "refund 1 hot-roller other", "outcome", "refund of spot 1"),
        (BET, "restake 1 hot-roller 6 other", "outcome", "was $5.00"),
        (f"{BET}; close; restake 1 hot-roller 6 other", BET, "rules", "closed"),
        ("set-point 6 other", BET, "rules", "come-out"),
        ("set-point 6 other; set-point off other", "bet 1 sharp-shooter 5", "rules", "first point"),
        ("", "write-off 1 other", "rules", "no debt"),
        (f"{ON_CREDITS}; buy-in 1 5", "write-off 1 other", "rules", "no debt"),
    ],
)
def test_a_line_that_the_table_should_have_refused(database, start, script, line, check, words):
    maker = start(script)
    say(maker, line, forced=True)
    assert_found(database, maker, check, words)


@pytest.mark.parametrize(
    ("script", "record", "moves", "check", "words"),
    [
        ("", (c.STAFF, 13, c.DEALER), [], "control", "from the host"),
        ("", (c.WRONG_PIN, 7305), [], "control", "on the roster"),
        ("", (c.LIMITS, 2), [], "control", "2 sets"),
        ("", (c.SET_POINT, 7, 0), [], "rules", "not a point"),
        ("", (c.SET_POINT, 2, 0), [], "rules", "not a point"),
        ("", (c.SET_POINT, 6, 6), [], "record", "reasons"),
        ("", (c.HAND_PAY, 17, 500, 0), [], "rules", "no spot 17"),
        ("", (c.HAND_PAY, 1, 0, 0), [], "rules", "$0.01 to"),
        ("", (c.HAND_PAY, 1, 100_000_001, 0), [], "rules", "$1,000,000.00"),
        ("", (c.HAND_PAY, 1, 500, 0), [(PAY, 0, 500)], "payout", "no move"),
        (BET, (c.RESTAKE, 0, 400, 0, 500), [(HAND_BACK, 0, 100)], "payout", "no move"),
        (ON_CREDITS, (c.RESTAKE, 0, 2001, 0, 500), [], "credits", "no bet beyond $15.00"),
        (f"{BET}; restake 1 hot-roller 9 other", (c.BET, 0, 700), [(HAND_BACK, 0, 200)], "payout",
         "put up first"),
        (f"{BET}; restake 1 hot-roller 9 other", (c.PAID, 0, 0, 0, 0), [], "payout", "$9.00 on"),
        (f"buy-in 1 1000; buy-in 1 1; {OFF}", (c.CASH_OUT, 1, 0, 0, 100_100), [], "credits",
         "more than $1,000.00"),
        (OWES_CREDITS, (c.WRITE_OFF, 1, 0, 0, 3001), [], "credits", "write-off of $30.00"),
        ("buy-in 1 5", (c.WRITE_OFF, 1, 0, 0, 500), [], "credits", "write-off of $0.00"),
        (OWES_CHIPS, (c.WRITE_OFF, 1, 0, 0, 0), [(COLLECT, 0, 2400)], "payout", "whole debt"),
        (OWES_CHIPS, (c.WRITE_OFF, 1, 0, 0, 0), [(COLLECT, 0, 6000)], "payout", "beyond what"),
        (OWES_CHIPS, (c.WRITE_OFF, 2, 0, 0, 0), [(COLLECT, 0, 2500)], "payout", "spot 2 owes"),
        (OWES_CHIPS, (c.WRITE_OFF, 1, 0, 0, 0), [(PAY, 0, 2500)], "payout", "spot 1 owes"),
        (f"{OWES_CHIPS}; write-off 1 other", (c.MOVED, 0, 1 << COLLECT), [(COLLECT, 0, 2500)],
         "payout", "beyond what"),
    ],
)  # fmt: skip
def test_a_record_that_the_table_would_never_make(
    database, start, script, record, moves, check, words
):
    maker = start(script)
    force(maker, *record, moves=moves)
    assert_found(database, maker, check, words)


def more(_, outcomes):
    outcomes.returned[0] += 100


@pytest.mark.parametrize(
    ("script", "last", "words"),
    [
        (f"{BET}; roll 1 1; restake 1 hot-roller 9 other; void; {WIN}", "", "returns $54.00"),
        (f"{ON_CREDITS}; roll 1 1; restake 1 hot-roller 9 other; void; {WIN}", "", "$54.00"),
        (f"{BET}; roll 1 1; refund 1 hot-roller other; bet 1 hot-roller 7", "void", "stake $7.00"),
        (f"{BET}; roll 3 4; {BET}; restake 1 hot-roller 9 other", "void", "stake $5.00"),
        ("bet 1 sharp-shooter 5; set-point 6 other", "roll 3 4", "level 0"),
    ],
)
def test_what_follows_from_a_correction(database, start, script, last, words):
    script, last = (script, last) if last else script.rsplit(";", 1)
    maker = start(script)
    assert say(maker, last, tamper=more)
    assert_found(database, maker, "outcome", words)


def test_a_held_win_needs_the_approval_as_well_as_the_key(database, start):
    text = f"{STAFFED}\n[supervisor]\nwin_over = 10"
    maker = start(f"{BET}; {WIN}; {OFF}; sim key on", text)
    force(maker, c.PAID, 0, 0, 0, 2500, moves=[(PAY, 0, 2500), (HAND_BACK, 0, 500)])
    assert_found(database, maker, "payout", "held win")


def test_a_win_above_the_cap(database, start):
    def uncapped(_, outcomes):
        outcomes.returned[0] = 3000

    maker = start(f"{BET}; {WIN[:-10]}", STAFFED.replace('"HR-2"', '"HR-2"\nmax_win = 20'))
    assert say(maker, "roll 3 4", tamper=uncapped)
    assert_found(database, maker, "outcome", "returns $25.00")


@pytest.mark.parametrize(
    ("text", "script", "line", "check", "words"),
    [
        (STAFFED_ASIA, ROUND, "refund 1 asia-poker other", "outcome", "asia-poker"),
        (STAFFED_ASIA, ROUND, "refund 2 asia-poker other", "rules", "no live"),
        (STAFFED_ASIA, f"{ROUND}; refund 1 asia-poker other", "refund 1 asia-bonus other", "rules",
         "no live"),
        (STAFFED_ASIA, f"{ROUND}; limits weekend", "restake 1 asia-bonus 6 other", "rules", "$10"),
        (STAFFED_ASIA, "draw; settle; close-table; open-table", "void", "rules", "no round"),
        (CRAPLESS + SECTIONS, "set-point 2 other", BET, "rules", "come-out"),
        (STAFFED.replace("key_over = 1000", "enabled = false"), "", "buy-in 1 5", "credits", "off"),
        (STAFFED.replace("key_over = 1000", "enabled = false"), "", "terminal 1 hot-roller 5",
         "credits", "off"),
    ],
    ids=range(8),
)  # fmt: skip
def test_other_tables(database, start, text, script, line, check, words):
    maker = start(script, text)
    say(maker, line, forced=True)
    assert_found(database, maker, check, words)


def test_asia_poker_has_no_point(database, start):
    maker = start(text=STAFFED_ASIA)
    force(maker, c.SET_POINT, 6, 0)
    assert_found(database, maker, "rules", "no such command")


def test_no_play_before_the_first_opening(database, start):
    maker = start("staff 11 dealer 0000; sign-in 11 0000", opening=[])
    say(maker, "roll 1 1", forced=True)
    assert_found(database, maker, "control", "closed table")


def test_no_correction_with_the_door_open(database, start):
    maker = start()
    force(maker, c.DOOR, 1)
    say(maker, "hand-pay 1 5 other", forced=True)
    assert_found(database, maker, "control", "door open")


def test_no_staff_without_the_section(database, maker):
    say(maker, "staff 11 dealer 0000", forced=True)
    assert_found(database, maker, "control", "no [staff]")


@pytest.mark.parametrize(
    ("staff", "role", "words"), [(300, 1, "at most 100"), (0, 1, "a staff number"), (11, 3, "role")]
)
def test_the_roster_has_its_bounds(database, start, staff, role, words):
    maker = start(";".join(f"staff {200 + n} dealer 0000" for n in range(96)))
    honest(maker, "staff 11 supervisor 0000")
    force(maker, c.STAFF, staff, role, source=c.HOST)
    assert_found(database, maker, "control", words)


def by(maker, login):
    note = Command().set(c.BY, c.TABLE)
    note.text = login
    maker.append(note, Outcomes(0))


@pytest.mark.parametrize("login", [b"", b"Ann", b"a b", b"a#", b"a" * 21, b"\xff", b"a\n"])
def test_a_by_note_holds_a_login(database, maker, login):
    by(maker, login)
    assert_found(database, maker, "control", "a login")


@pytest.mark.parametrize("source", [c.KEYPAD, c.TERMINAL, c.SENSOR])
def test_a_by_note_is_for_the_hosts_command_or_is_cut_off(database, maker, source):
    by(maker, b"ann")
    force(maker, c.BOOT, 0, 0, source=c.TABLE)
    by(maker, b"a.b-9@c")
    honest(maker, "buy-in 1 5")
    by(maker, b"ann")
    assert maker.submit(c.BET, 0, 500, source=source)
    assert_found(database, maker, "control", "`by`")


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"open": False}, "opening: open"),
        ({"dealer": 12}, "dealer: 11"),
        ({"supervisor": None}, "supervisor: 91"),
        ({"limits": "weekend"}, "limits: standard"),
        ({"barred": "no-dealer"}, "barred"),
        (None, "opening: open"),
    ],
)
def test_the_statement_names_the_shift_of_the_records(database, start, wrong, words):
    shift = {"open": True, "dealer": 11, "supervisor": 91, "limits": "standard", "barred": None}
    assert_found(database, start(), "shift", words, shift=wrong and shift | wrong)


@pytest.mark.parametrize("resume", [False, True])
@pytest.mark.parametrize(
    ("script", "line", "check"),
    [
        ("roll 2 2", BET, "rules"),
        ("close", BET, "rules"),
        ("limits weekend", BET, "rules"),
        ("sign-out", "roll 1 1", "control"),
        ("close-table", "roll 1 1", "control"),
    ],
)
def test_what_outlasts_a_new_configuration(database, start, script, line, check, resume):
    maker = start(script)
    reconfigure(maker, maker.ledger.config | {"spots": 4})
    sync(maker)
    assert not audit_database(database, KeyStore(), mark=True)[1].findings
    say(maker, line, forced=True)
    sync(maker)
    report = audit_database(database, KeyStore(), resume=resume)[1]
    assert bool(report.resumed_from) == resume
    assert [(f.check, f.record) for f in report.findings] == [(check, maker.journal.number)]


def test_a_configuration_of_version_1_resets_the_puck(database):
    with version_1():
        maker = new_journal(database)
        honest(maker, "roll 2 2")
        reconfigure(maker, maker.ledger.config)
        say(maker, BET, forced=True)
    maker.sync()
    assert findings(database) == []


@pytest.mark.parametrize(("lost", "check"), [("limits weekend", "rules"), ("sign-out", "control")])
def test_a_statement_tells_the_shift_after_a_gap(database, start, lost, check):
    maker = start("roll 1 1")
    gap = maker.journal.number + 1
    honest(maker, f"{lost}; {ON}")
    sync(maker)
    for line in ("roll 3 4", "roll 2 2", "roll 3 4") if check == "rules" else ():
        honest(maker, line)
    say(maker, BET, forced=True)
    maker.sync()
    alter(database.path, f"DELETE FROM records WHERE number = {gap}")
    assert located(database) == [("chain", gap), (check, maker.journal.number)]
