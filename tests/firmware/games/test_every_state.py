"""The firmware's rules, on MicroPython, against the host's, from every state of each wager."""

import json
import struct
from itertools import product
from pathlib import Path

import pytest

from host_tools.rules import Refusal, table_for
from host_tools.rules.craps.offer import offers_of
from host_tools.rules.craps.throw import POINT_NUMBERS, throw_of
from tests.support.micropython import run_on_micropython
from tests.support.people import HR, SS
from tests.support.tables import CRAPLESS, CRAPS, table_file

PROGRAMS = Path(__file__).parent / "on_micropython"
THROWS = list(product(range(1, 7), repeat=2))
# The order of the firmware's marks, which is that of the lamps.
PAIRS = [
    (1, 3), (2, 2), (1, 4), (2, 3), (1, 5), (2, 4), (3, 3),
    (2, 6), (3, 5), (4, 4), (3, 6), (4, 5), (4, 6), (5, 5),
]  # fmt: skip
STILL_LIVE = -1


def as_file(path, value):
    path.write_text(json.dumps(value))
    return path


def config_with_only(wager, folder, text):
    config = table_file(folder, text).config()
    return config | {"wagers": [each for each in config["wagers"] if each["name"] == wager]}


def test_hot_roller_agrees_on_every_state_and_throw(tmp_path):
    config = config_with_only(HR, tmp_path, CRAPS)
    results = tmp_path / "results"
    count = run_on_micropython(
        PROGRAMS / "hot_roller_states.py", as_file(tmp_path / "config", config), results
    )
    assert count == 2**14

    offer = offers_of(config)[HR]
    rule = offer.rule
    marks_of = {}
    for marks in range(count):
        progress = rule.start
        for bit, pair in enumerate(PAIRS):
            if marks >> bit & 1:
                progress = rule.advance(progress, throw_of("craps", None, *pair))
        marks_of[progress] = marks
    throws = [throw_of("craps", None, *dice) for dice in THROWS]
    firmware = struct.iter_unpack("iii", results.read_bytes())
    for (rolled, throw), found in zip(product(marks_of, throws), firmware, strict=True):
        if marks_of[rolled] == count - 1:
            continue  # no live wager has every mark
        after = rule.advance(rolled, throw)
        level = rule.level(after)
        if rule.settles(after, throw):
            expected = (0, level, offer.paytable.stakes_returned(level))
        else:
            expected = (marks_of[after], level, STILL_LIVE)
        assert found == expected, (rolled, throw.pair)


def rolls_to_reach(points_made, point):
    setting = [(point // 2, point - point // 2)] if point else []
    return [(3, 3)] * 2 * points_made + setting


def host_result(config, rolls, dice):
    table = table_for(config)
    stake = config["wagers"][0]["min"]
    table.bet(1, SS, stake)
    for earlier in rolls:
        table.roll(*earlier)
    settled = [[each.level, each.returned] for each in table.roll(*dice)]
    try:
        table.bet(2, SS, stake)
    except Refusal:
        is_open = False
    else:
        is_open = True
    live = table.wagers.get((1, SS))
    return {
        "point": table.point,
        "live_level": live.level if live else None,
        "settled": settled,
        "open": is_open,
    }


@pytest.mark.parametrize("text", [CRAPS, CRAPLESS], ids=["craps", "crapless"])
def test_sharp_shooter_agrees_on_every_state_and_throw(tmp_path, text):
    config = config_with_only(SS, tmp_path, text)
    states = list(product(range(10), [None, *POINT_NUMBERS[config["game"]]]))
    paths = [rolls_to_reach(*state) for state in states]

    firmware = run_on_micropython(
        PROGRAMS / "sharp_shooter_states.py",
        as_file(tmp_path / "config", config),
        as_file(tmp_path / "paths", paths),
    )

    for state, rolls, results in zip(states, paths, firmware, strict=True):
        for dice, found in zip(THROWS, results, strict=True):
            assert found == host_result(config, rolls, dice), (state, dice)
    levels = {level for results in firmware for each in results for level, _ in each["settled"]}
    assert levels == set(range(11))
