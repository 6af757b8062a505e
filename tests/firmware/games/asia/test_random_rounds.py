"""The real main.py against the host's Asia Poker rules, line by line."""

import pytest

from firmware.cards import BONUS_CLASSES
from host_tools.rules.asia.terms import BONUS, MAIN
from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.asia_scripts import asia_config, asia_table, random_rounds

FIELDS = ("type", "spot", "wager", "stake", "level", "returned", "declared", "position")
OWN_ODDS = (3, 3, 5, 6, 12, 30, 40, 60, 200, 1000, 8000)
OWN_PAYS = "\n".join(
    f'pays.{name} = "{odds} to 1"' for name, odds in zip(BONUS_CLASSES[1:], OWN_ODDS, strict=True)
)

TABLES = {
    "six seats, capped": asia_table(),
    "wheel second, no cap": asia_table(4, "second", 'paytable = "AP-NJ"'),
    "the house's own": asia_table(2, bonus=f'{OWN_PAYS}\ndeclare_up_to = "straight"'),
    "one seat, no bonus": asia_table(1, bonus=None),
}


@pytest.mark.parametrize("rounds", [24, pytest.param(400, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", TABLES)
def test_firmware_and_host_agree_on_every_line(simulate, name, rounds):
    table = simulate(TABLES[name])
    steps = random_rounds(table.table.config(), name, rounds)

    with Database(None, create=True) as database:
        player = ScriptPlayer(table, database)
        for number, step in enumerate(steps, 1):
            events = [event for event in player.play(step.line) if event["type"] != "chips"]
            promised = [{key: event[key] for key in FIELDS if key in event} for event in events]
            assert promised == step.events(), f"line {number}: {step.line} gave {events}"


def test_a_script_reaches_every_level_and_every_kind_of_step():
    steps = random_rounds(asia_config(), seed=1, rounds=60)

    outcomes = [outcome for step in steps for outcome in step.outcomes]
    assert {outcome.type for outcome in outcomes} == {"settlement", "reversal", "refund"}
    for wager, levels in ((MAIN, 4), (BONUS, len(BONUS_CLASSES))):
        settled = [each for each in outcomes if (each.type, each.wager) == ("settlement", wager)]
        assert {each.level for each in settled} == set(range(levels))
        assert {each.declared for each in settled} == {False, True}
    both_ways = {"bet", "shake", "hand", "declare", "surrender", "settle", "void"}
    accepted = {step.line.split()[0] for step in steps if not step.refused}
    assert accepted == both_ways | {"close", "misdeal", "sim"}
    assert {step.line.split()[0] for step in steps if step.refused} >= both_ways


def test_a_seed_always_gives_the_same_script():
    first, again, other = (random_rounds(asia_config(), seed, rounds=3) for seed in (1, 1, 2))
    assert first == again != other
