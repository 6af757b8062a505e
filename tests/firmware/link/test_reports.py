"""The console's `config`, `log` and `time`, and the loading of reports."""

import re
from datetime import UTC, datetime

import pytest

from firmware.journal.storage import RING_ADDRESS
from firmware.language.lines import REPORTS
from host_tools.simulator.folder import TableFolder
from tests.support.people import HR, ask, host_link, state
from tests.support.shifts import OPENING, PINS, STAFFED, SUPERVISOR_ON, Script
from tests.support.tables import ASIA, CRAPS, table_file


def numbers(lines):
    return [int(line.split()[0][1:]) for line in lines if line.startswith("#")]


def test_config_gives_the_limits_in_force_and_odds_as_they_are_filed(simulate):
    table = simulate(STAFFED)
    assert "hot-roller: $1.00 to $100.00, $5.00 by sensor" in ask(table, "config")
    Script(table).play(*OPENING, *SUPERVISOR_ON, "limits weekend")
    lines = ask(table, "config")
    assert lines[:5] == [
        "table CR-07, craps, 16 spots",
        "limits in force: weekend (of standard, weekend)",
        "hot-roller: $10.00 to $200.00, $10.00 by sensor",
        "paytable: HR-2",
        "level 2: 5 to 1",
    ]
    assert {"level 10: 300 for 1", "credits key_over: $1000.00"} <= set(lines)

    log = " ".join(ask(table, "log 200"))
    assert "sign-in 11" in log and not any(pin in log for pin in PINS.values())


def test_an_asia_poker_table_has_its_own_config_and_help(simulate):
    table = simulate(ASIA)
    assert {"level five-aces: 800 to 1", "max_win: $50000.00"} <= set(ask(table, "config"))
    assert any(line.startswith("misdeal") and "refund" in line for line in ask(table, "help"))


def test_time_is_unknown_until_it_is_set_and_again_after_a_restart(table):
    assert ask(table, "time")[0].startswith("date unknown: no host has set it")
    link = host_link(table)
    for moment in (0, 951_782_398, 1_798_761_598, 1_835_395_198, 4_107_542_398):
        assert link.command(f"clock {moment}") is None
        table.wait(3000)
        now, setting = ask(table, "time")
        ago = int(re.match(r"set by the host ([34]) s ago", setting)[1])
        assert now == f"{datetime.fromtimestamp(moment + ago, UTC):%F %T} UTC"
        assert setting.endswith(f"{datetime.fromtimestamp(moment, UTC):%F %T} UTC")
    table.power_cycle()
    assert ask(table, "time")[0].startswith("date unknown")


def test_log_reaches_across_a_restart_and_has_a_default_and_a_bound(table):
    Script(table).play(*[f"bet 1 {HR} {n}" for n in range(1, 13)], "sim power-cycle", "roll 3 4")
    everything = ask(table, "log 200")
    assert numbers(everything) == list(range(1, host_link(table).statement().number + 1))
    assert everything[0] == "#1 config" and everything[-1].startswith("settlement: spot 1")
    assert numbers(ask(table, "log")) == numbers(everything)[-10:]
    for count in ("0", "201", "-1", "all"):
        assert ask(table, f"log {count}") == [
            f"refused: a count of records is 1 to 200, not '{count}'"
        ]


@pytest.mark.full
def test_log_reaches_across_the_end_of_the_ring(simulate, program, tmp_path):
    # Copies of a long configuration fill the ring quickly, and are the longest to search for.
    text = CRAPS + "".join(
        f"[limits.set{n}]\n{HR} = {{ min = 1, max = {200 + n} }}\n" for n in range(25)
    )
    folder = TableFolder(tmp_path / "small")
    folder.install(table_file(tmp_path, text), fram_bytes=128 * 1024, program=program)
    table = simulate(text, folder=folder)
    link = host_link(table)
    now = link.statement()
    for _ in range(30):
        link.acknowledge(now.number, now.position)
        table.wait(2100)
        for _ in range(4):
            assert link.command("config-copy") is None
        before, now = now, link.statement()
        if now.position < before.position:
            break
    assert now.position < before.position
    assert numbers(ask(table, "log 6")) == list(range(now.number - 5, now.number + 1))


def test_log_stops_at_a_damaged_record(simulate):
    table = simulate()
    link = host_link(table)
    link.command("close")
    damaged = link.statement()
    link.command("roll 2 2")
    table.wait(32_000)  # for a checkpoint, so that the next start does not need the record
    table.close()
    cells = bytearray(table.folder.fram.read_bytes())
    cells[RING_ADDRESS + damaged.position - 11] ^= 1
    table.folder.fram.write_bytes(cells)
    lines = ask(simulate(folder=table.folder), "log")
    assert lines[0].startswith(f"#{damaged.number} is overwritten or damaged")
    assert lines[1] == f"#{damaged.number + 1} roll 2-2 (host)"


def test_log_does_not_name_an_old_records_wager_by_a_new_table_file(simulate, program, tmp_path):
    table = simulate()
    Script(table).play(f"bet 1 {HR} 5", f"bet 1 {HR} 0")
    table.close()
    other = 'table = "CR-07"\ngame = "craps"\nspots = 16\n[wagers.fire]\npaytable = "FB-1"\n'
    other += "min = 1\nmax = 5\n"
    table.folder.install(table_file(tmp_path, other, "other"), program=program)
    text = "\n".join(ask(simulate(other, folder=table.folder), "log"))
    assert text.count("bet, under an earlier table file") == 2 and "fire" not in text


@pytest.mark.parametrize(
    ("source", "refusal"),
    [
        (b"bytearray(1 << 40)\n", "too little memory"),
        (b"def report(parts):\n    yield 'half'\n    bytearray(1 << 40)\n", "too little memory"),
        (b"raise OSError(5)\n", "that report failed with OSError"),
    ],
)
def test_a_report_that_fails_is_refused_and_play_goes_on(simulate, program, source, refusal):
    path = "firmware/link/reports/version."
    failing = {name: code for name, code in program.items() if name != path + "mpy"}
    table = simulate(program=failing | {path + "py": source})
    for _ in range(2):
        assert ask(table, "version")[-1].startswith("refused: " + refusal)
    table.set_sensor(1, HR, True)
    assert (state(table, 1, HR), table.look().boots) == ("placed", 1)
    assert "wagers: 1" in ask(table, "status")


def test_a_report_is_unloaded_when_it_ends(simulate, program):
    path = "firmware/link/reports/version."
    source = (
        b"import sys\ndef report(parts):\n"
        b"    yield ' '.join(sorted(n for n in sys.modules if '.reports.' in n))\n"
    )
    spying = {name: code for name, code in program.items() if name != path + "mpy"}
    table = simulate(program=spying | {path + "py": source})
    for name in REPORTS:
        assert not ask(table, name)[0].startswith("refused")
    assert ask(table, "version") == ["firmware.link.reports.version"]
