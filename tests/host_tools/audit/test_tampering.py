"""Changes made to a stored journal without its key."""

from itertools import combinations, permutations

import pytest

from firmware import commands
from firmware.outcomes import Outcomes
from host_tools.audit.findings import MAX_FINDINGS
from tests.support.journals import alter, audit, editor, findings, located, new_journal


def short_hand(maker):
    """A win, a loss, their payouts, and a void with a reversal and a refund."""
    steps = [
        (commands.BET, 0, 500), (commands.BET, 16, 500),
        *[(commands.ROLL, *dice) for dice in [(1, 3), (1, 4), (2, 3), (2, 2), (3, 3), (3, 4)]],
        (commands.CLEAR,), (commands.PAID, 0), (commands.BET, 1, 100),
        (commands.KEY, 1), (commands.VOID,), (commands.PAID, 0),
    ]  # fmt: skip
    assert all(maker.submit(*step) for step in steps)
    maker.sync()


@pytest.fixture
def raws(database, maker):
    short_hand(maker)
    assert not findings(database)
    return [raw for _, raw in database.records(maker.id)]


@pytest.fixture
def sql(database):
    with editor(database.path) as connection:
        yield connection


def flips(data):
    for bit in range(8 * len(data)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        yield bytes(flipped)


def store(sql, raws):
    """As a careful forger would: renumbered without a gap, and with the cursor to match."""
    sql.execute("DELETE FROM records WHERE journal = 1")
    sql.executemany("INSERT INTO records VALUES (1, ?, ?)", enumerate(raws, 1))
    sql.execute("UPDATE journals SET number = ?, tag = ? WHERE id = 1", (len(raws), raws[-1][-10:]))


def test_every_flipped_bit_of_a_record_is_found_there_and_without_a_flood(database, raws, sql):
    for number, raw in enumerate(raws, 1):
        for changed in [*flips(raw), b"", raw[:-1], raw + b"\0", raw]:
            sql.execute("UPDATE records SET raw = ? WHERE number = ?", (changed, number))
            found = located(database)
            if changed != raw:
                assert ("chain", number) in found
                assert len(found) <= 2
        assert not found


@pytest.mark.parametrize("column", ["text", "signature"])
def test_every_flipped_bit_of_a_statement_is_found(database, raws, sql, column):
    (stored,) = sql.execute(f"SELECT CAST({column} AS BLOB) FROM statements").fetchone()
    for changed in flips(stored):
        sql.execute(f"UPDATE statements SET {column} = CAST(? AS TEXT)", (changed,))
        assert located(database) == [("statement", None)]


def test_every_deletion_is_found(database, raws, sql):
    for index in range(len(raws)):
        store(sql, raws)
        sql.execute("DELETE FROM records WHERE number = ?", (index + 1,))
        assert located(database)[0] in [("chain", index + 1), ("tail", index + 1)]
        assert len(located(database)) <= 2
        store(sql, raws[:index] + raws[index + 1 :])
        assert findings(database)


def test_every_swap_is_found(database, raws, sql):
    for first, second in combinations(range(len(raws)), 2):
        swapped = list(raws)
        swapped[first], swapped[second] = raws[second], raws[first]
        store(sql, swapped)
        assert ("chain", first + 1) in located(database)


def test_every_duplicate_is_found(database, raws, sql):
    for source, target in permutations(range(len(raws) + 1), 2):
        if source < len(raws):
            store(sql, [*raws[:target], raws[source], *raws[target:]])
            assert ("chain", target + 1) in located(database)


def test_every_splice_from_a_table_with_the_same_play_is_found(database, raws, sql):
    twin = new_journal(database, seed=1)
    short_hand(twin)
    foreign = [raw for _, raw in database.records(twin.id)]
    assert [raw[:-10] for raw in foreign] == [raw[:-10] for raw in raws]
    for start, end in combinations(range(len(raws) + 1), 2):
        store(sql, raws[:start] + foreign[start:end] + raws[end:])
        _, ours, theirs = audit(database)
        assert ("chain", start + 1) in [(each.check, each.record) for each in ours.findings]
        assert ours.finding_count <= 2
        assert not theirs.findings


@pytest.mark.parametrize(
    ("script", "check"),
    [
        ("DELETE FROM statements", "statement"),
        ("DELETE FROM records", "chain"),
        ("DELETE FROM records; DELETE FROM statements; DELETE FROM journals", "database"),
        ("UPDATE records SET number = -number WHERE number = 3", "chain"),
        ("UPDATE records SET number = 9223372036854775807 WHERE number = 3", "chain"),
        ("INSERT INTO records VALUES (1, 0, x'00')", "chain"),
        ("INSERT INTO records VALUES (7, 1, x'00')", "database"),
        ("INSERT INTO statements VALUES (9, 7, 0, 0, '', '')", "database"),
        ("INSERT INTO set_aside VALUES (7, 1, 'damaged', x'00')", "database"),
        ("INSERT INTO set_aside VALUES (1, 4, 'damaged', x'00')", "memory"),
        ("UPDATE statements SET text = '{'", "statement"),
        ("UPDATE statements SET held = -1", "statement"),
        ("UPDATE statements SET held = held + 1", "rollback"),
        ("UPDATE journals SET number = number - 1", "tail"),
        ("UPDATE journals SET position = position + 1", "tail"),
        ("UPDATE journals SET tag = x''", "tail"),
    ],
)
def test_an_edit_is_found(database, raws, script, check):
    alter(database.path, script)
    assert check in [finding.check for finding in findings(database)]


def test_the_replay_says_what_it_skipped_and_goes_on_after_a_seven_out(database, maker):
    short_hand(maker)
    assert maker.submit(commands.ROLL, 3, 4)
    maker.append(commands.Command().set(commands.ROLL, commands.KEYPAD, 7, 7), Outcomes(0))
    maker.sync()
    alter(database.path, "DELETE FROM records WHERE number = 4")
    assert located(database) == [("chain", 4), ("rules", 17)]
    assert "Could not replay records 4 to 9" in audit(database)[1].notes[1]


def test_findings_beyond_the_cap_are_counted(database, maker):
    maker.play(700)
    alter(database.path, "DELETE FROM records WHERE number % 2 = 0 AND number <= 600")
    report = audit(database)[1]
    assert (len(report.findings), report.finding_count) == (MAX_FINDINGS, 300)
