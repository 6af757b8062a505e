"""The real main.py against the host's rules, line by line."""

from operator import itemgetter

import pytest

from firmware.paytables import PAYTABLES
from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from tests.support.people import HR, SS
from tests.support.scripts import random_script
from tests.support.tables import CRAPLESS, CRAPS, table_file

CONTRACT_FIELDS = ("type", "spot", "wager", "stake", "level", "returned")
BY_PLACE = itemgetter("type", "spot", "wager")


def craps(spots, hot_roller, sharp_shooter, opens="come-out"):
    return f"""
        table = "RANDOM"
        game = "craps"
        spots = {spots}

        [wagers.hot-roller]
        {hot_roller}
        opens = "{opens}"
        min = 1
        max = 100

        [wagers.sharp-shooter]
        {sharp_shooter}
        min = 2.50
        max = 500
    """


def filed(spots, hot_roller, sharp_shooter, **options):
    return craps(spots, f'paytable = "{hot_roller}"', f'paytable = "{sharp_shooter}"', **options)


def published(**paytables):
    return "".join(
        f'[wagers.{wager}]\npaytable = "{paytable}"\nmin = 1\nmax = 25\n'
        for wager, paytable in paytables.items()
    )


TABLES = {
    "HR-1 SS-01 16 spots": filed(16, "HR-1", "SS-01"),
    "HR-2 SS-02 1 spot": filed(1, "HR-2", "SS-02"),
    "HR-3 SS-03 2 spots": filed(2, "HR-3", "SS-03"),
    "HR-1 SS-04 after-seven": filed(3, "HR-1", "SS-04", opens="after-seven"),
    "HR-2 SS-05 after-seven": filed(9, "HR-2", "SS-05", opens="after-seven"),
    "HR-3 SS-06 8 spots": filed(8, "HR-3", "SS-06"),
    "HR-2 SS-07 4 spots": filed(4, "HR-2", "SS-07"),
    "the house's own": craps(
        5,
        'pays = { 1 = "1 for 1", 2 = "2 to 1", 3 = "6 for 1", 4 = "9 to 1", 5 = "40 for 1", '
        '6 = "999 to 1" }',
        'pays = { 8 = "77 to 1", 9 = "77 for 1", 10 = "5000 to 1" }',
    ),
    "crapless": CRAPLESS,
    "six wagers": filed(3, "HR-2", "SS-01")
    + published(fire="FB-3", small="ST-34", tall="ST-30", all="ALL-175"),
}


@pytest.mark.parametrize("name", TABLES)
def test_firmware_and_host_agree_on_every_line(simulate, name):
    table = simulate(TABLES[name])
    steps = random_script(table.table.config(), seed=name)

    with Database(None, create=True) as database:
        player = ScriptPlayer(table, database)
        for number, step in enumerate(steps, 1):
            events = [
                {field: event[field] for field in CONTRACT_FIELDS if field in event}
                for event in player.play(step.line)
                if event["type"] != "chips"
            ]
            where = f"line {number}: {step.line}"
            expected = [{"type": "refused"}] if step.refused else step.events()
            if step.refused or {"type": "refused"} in events:
                assert events == expected, where
                continue
            assert sorted(events, key=BY_PLACE) == sorted(expected, key=BY_PLACE), where
            won = [event["returned"] > 0 for event in events if event["type"] == "settlement"]
            assert won == sorted(won), f"a win comes before a loss at {where}"


def test_the_tables_cover_every_filed_paytable(tmp_path):
    configs = [table_file(tmp_path, text).config() for text in TABLES.values()]
    used = {wager.get("paytable") for config in configs for wager in config["wagers"]}
    assert used >= {name for name, (wager, *_) in PAYTABLES.items() if wager in (HR, SS)}


def test_a_script_reaches_every_level_and_every_kind_of_step(tmp_path):
    steps = random_script(table_file(tmp_path, CRAPS).config(), seed=1)

    outcomes = [outcome for step in steps for outcome in step.outcomes]
    assert {outcome.type for outcome in outcomes} == {"settlement", "reversal", "refund"}
    for wager, top_level in ((HR, 6), (SS, 10)):
        levels = {
            each.level for each in outcomes if (each.type, each.wager) == ("settlement", wager)
        }
        assert levels == set(range(top_level + 1))
    accepted = [step.line for step in steps if not step.refused]
    assert {"close", "no-roll", "void", "sim key off", "sim power-cycle"} <= set(accepted)
    assert any(line.endswith((" 0", " $0")) for line in accepted)
    assert {step.line.split()[0] for step in steps if step.refused} == {"bet", "roll", "void"}


def test_a_seed_always_gives_the_same_script(tmp_path):
    config = table_file(tmp_path, CRAPS).config()
    assert random_script(config, 1) == random_script(config, 1) != random_script(config, 2)
