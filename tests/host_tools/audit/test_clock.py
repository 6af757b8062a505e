import time
from contextlib import nullcontext

import pytest

from firmware import commands as c
from firmware.commands import Command
from firmware.outcomes import Outcomes
from host_tools.files.resources import HW
from tests.host_tools.audit.forging import version_1
from tests.support.cli import lammer
from tests.support.journals import alter, located, new_journal

HOUR, DAY, YEAR = 3600, 86_400, 365 * 86_400
START = 1_700_000_000


def clock_findings(database, steps, format_=nullcontext):
    """Each step is a word and seconds: those that pass, or for `set` and `got`, since START."""
    with format_():
        maker = new_journal(database)
        for word, seconds in zip(steps[::2], steps[1::2], strict=True):
            if word == "got":
                maker.sync()
                last = "id = (SELECT max(id) FROM statements)"
                alter(
                    database.path,
                    f"UPDATE statements SET received_at = {START + seconds} WHERE {last}",
                )
            elif word == "set":
                command = Command().set(c.CLOCK, c.HOST, *divmod(START + seconds, DAY))
                maker.append(command, Outcomes(0), 0)
            else:
                kind = c.BOOT if word == "boot" else c.STEADY
                maker.append(Command().set(kind, c.TABLE), Outcomes(0), seconds)
    found = located(database)
    assert all(check == "clock" for check, _ in found)
    return [number for _, number in found]


CASES = {
    "a fast crystal": (("set", 0, "run", 30 * DAY, "set", 30 * DAY - 600, "got", 30 * DAY), []),
    "a slow crystal": (("set", 0, "run", 30 * DAY, "set", 30 * DAY + 600, "got", 31 * DAY), []),
    "off for a year": (("set", 0, "got", 0, "boot", 1, "set", YEAR, "got", YEAR), []),
    "never set again": (("set", 0, "boot", 1, "run", 9, "got", YEAR), []),
    "idle with no host": (("set", 0, "got", YEAR, "set", YEAR, "got", YEAR), []),
    "simulated time": (("set", 0, "run", DAY, "boot", 1, "set", 1, "run", DAY, "got", 2), []),
    "within the tolerance": (("set", 0, "set", -120, "set", 120, "got", 0), []),
    "back past it": (("set", 0, "set", -121, "got", 0), [3]),
    "back by small steps": (("set", 0, "set", -100, "set", -200, "got", 0), [4]),
    "held still": (("set", 0, "run", HOUR, "set", 0, "got", HOUR), [4]),
    "back over a restart": (("set", 0, "boot", 1, "set", -HOUR, "got", 0), [4]),
    "back and put right": (("set", 0, "set", -YEAR, "set", 9, "got", 9), [3]),
    "before the last receipt": (("got", HOUR, "boot", 1, "set", 0, "got", HOUR), [3]),
    "after its receipt": (("set", 0, "set", 121, "got", 0), [3]),
    "forward and put right": (("set", 0, "set", YEAR, "set", 0, "got", 0), [4, 4]),
    "a year slow from the start": (("set", -YEAR, "got", 0), [2]),
    "a receipt that is no date": (("set", 0, "got", 2**62), [2]),
}


@pytest.mark.parametrize("case", CASES)
def test_settings_and_receipts(database, case):
    steps, wrong = CASES[case]
    assert clock_findings(database, steps) == wrong


@pytest.mark.parametrize(("second", "wrong"), [(1, []), (-HOUR, [4]), (YEAR, [4])])
def test_version_1_is_held_to_the_setting_before_and_not_to_its_count(database, second, wrong):
    steps = ("set", 0, "run", DAY, "set", second, "got", 2)
    assert clock_findings(database, steps, version_1) == wrong


@pytest.mark.parametrize(
    ("middle", "code", "warns"),
    [
        ("clock {back}", 1, True),
        ("clock {forward}", 1, False),
        ("sim wait 3600\nroll 1 1\nsim power-cycle\nsim wait 3600", 0, False),
    ],
)
def test_a_script_through_the_commands(tmp_path, middle, code, warns):
    now, script, db = int(time.time()), tmp_path / "hand.txt", tmp_path / "audit.db"
    middle = middle.format(back=now - YEAR, forward=now + YEAR)
    script.write_text(f"bet 1 hot-roller 100\nroll 1 3\nroll 2 2\n{middle}\nroll 3 4\n")
    assert lammer("play", HW / "tables" / "craps.toml", script, "--db", db).returncode == 0
    audit = lammer("audit", "--db", db)
    assert (audit.returncode, ": clock" in audit.stdout) == (code, bool(code))
    assert ("stepped back" in lammer("report", "--db", db).stdout) == warns
