"""The console, the sync and the audit, with a simulated Asia Poker table on a pty."""

from tests.support.cli import json_lines, lammer
from tests.support.tables import ASIA

pytest_plugins = ["tests.support.link_fixtures"]

ROUND = """bet 1 asia-poker 25
bet 1 asia-bonus 5
bet 2 asia-poker 10
shake 1 1 2
hand 1 8s 8h 8d 2c / As Kh / 9c
hand dealer Ts Th 6c 3d / Qs Jc / Tc
declare 2 win
settle
"""


def test_a_round_typed_at_the_console_is_synced_and_audited(plug_in, tmp_path):
    _, relay = plug_in(ASIA)
    db = tmp_path / "audit.db"
    typed = lammer("console", relay.path, input=ROUND)
    assert typed.stdout.splitlines().count("ok") == 8, typed.stdout + typed.stderr
    synced = lammer("sync", relay.path, "--db", db, "--once")
    assert synced.returncode == 0, synced.stderr
    (verdict,) = json_lines(lammer("audit", "--db", db, "--port", relay.path, "--json"))
    results = verdict["journals"][0]["results"]
    assert results["cards"] == {"settled": 2, "staked": 3000, "returned": 7000}
    assert results["declared"] == {"settled": 1, "staked": 1000, "returned": 2000}
