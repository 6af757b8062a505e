"""Whole rounds through the ledger, refusals and voids too, under MicroPython's heap lock."""

import json
from pathlib import Path

import pytest

from firmware import commands
from firmware.commands import SPOT_BITS
from firmware.outcomes import DECLARED, MOVE, TYPES
from host_tools.rules.asia.ranking import WHEELS
from host_tools.rules.asia.terms import BONUS, MAIN
from tests.support.asia_scripts import asia_table, random_rounds
from tests.support.micropython import run_on_micropython
from tests.support.tables import table_file

PROGRAM = Path(__file__).parent / "on_micropython" / "locked_rounds.py"
KINDS = {name: kind for kind, (name, _) in commands.KINDS.items()}


def slot(seat, wager):
    return [MAIN, BONUS].index(wager) << SPOT_BITS | seat - 1


def command_of(step):
    """The step's kind and fields, or None if it never reaches the ledger."""
    match step.call or step.line.split():
        case ("bet", seat, wager, cents):
            return [commands.BET, slot(seat, wager), cents]
        case ("hand", seat, cards):
            return [commands.HAND, seat, *cards]
        case ("declare", seat, won, level, _):
            return [commands.DECLARE, seat, won, level]
        case ("sim", "key", position):
            return [commands.KEY, int(position == "on")]
        case ("sim", _):
            return None
        case (name, *fields):
            return [KINDS[name], *map(int, fields)]


def rows_of(step):
    return [
        (row.type, slot(row.spot, row.wager), row.level, row.stake, row.returned, row.declared)
        for row in step.outcomes
    ]


def rows_in(result):
    if result in ("refused", "allocated"):
        return result
    return [
        (TYPES[kind], *row, bool(flags & DECLARED)) for kind, *row, flags in result if kind != MOVE
    ]


@pytest.mark.parametrize("wheel", WHEELS)
def test_a_full_table_plays_by_the_rules_without_allocating(tmp_path, wheel):
    config = table_file(tmp_path, asia_table(wheel=wheel)).config()
    steps = [step for step in random_rounds(config, wheel, rounds=150) if command_of(step)]
    (tmp_path / "config").write_text(json.dumps(config))
    (tmp_path / "script").write_text("\n".join(json.dumps(command_of(step)) for step in steps))

    results = run_on_micropython(PROGRAM, tmp_path / "config", tmp_path / "script")

    for number, (step, result) in enumerate(zip(steps, results, strict=True), 1):
        expected = "refused" if step.refused else rows_of(step)
        assert rows_in(result) == expected, f"command {number}: {step.line}"
