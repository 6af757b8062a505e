"""A lock is a finding only while it stands."""

import pytest

from host_tools.audit.database import audit_database
from host_tools.store.keys import KeyStore

LOCK = {"locked": "LOCKED F08 CRASH LOOP", "meters": None}


def nightly(database, resume):
    report = audit_database(database, KeyStore(), resume=resume, mark=True)[1]
    return [each.check for each in report.findings], " ".join(report.notes)


@pytest.mark.parametrize("resume", [False, True])
@pytest.mark.parametrize("rolls_since", [0, 5])
def test_a_lock_fails_each_audit_until_it_is_mended(database, maker, resume, rolls_since):
    maker.play(20)
    assert nightly(database, resume)[0] == []
    maker.sync(**LOCK)
    for _ in range(2):
        assert nightly(database, resume) == (["locked"], "")
    maker.play(rolls_since)
    maker.sync()
    found, notes = nightly(database, resume)
    assert not found and "Mended by statement" in notes and "F08 CRASH LOOP" in notes
    assert nightly(database, resume)[0] == []
    maker.sync(**LOCK)
    assert nightly(database, resume)[0] == ["locked"]


@pytest.mark.parametrize(("ahead", "facts"), [(1, {}), (0, {"tag": "00" * 10})])
def test_a_statement_that_falls_short_or_is_unsound_mends_nothing(database, maker, ahead, facts):
    maker.play(20)
    maker.sync(**LOCK, number=maker.journal.number + ahead)
    maker.sync(**facts)
    found, notes = nightly(database, resume=False)
    assert "locked" in found and "Mended" not in notes
