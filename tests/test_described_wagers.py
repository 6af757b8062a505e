"""Random wagers of a house's own: the firmware, the audit and the exact odds must agree."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from operator import itemgetter

import pytest

from firmware.commands import BET, KEYPAD, ROLL, VOID, Command
from firmware.games.craps.game import Craps
from firmware.outcomes import Outcomes
from host_tools.rules.craps.offer import offers_of
from host_tools.rules.craps.throw import POINT_NUMBERS, throw_of
from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from tests.support.cli import json_lines, lammer_here
from tests.support.journals import audit
from tests.support.random_wagers import KINDS, Wager, random_wager, table_text
from tests.support.scripts import script_for_any_wagers
from tests.support.tables import table_file

GAMES = ("craps", "crapless")
BUILT_IN = '[wagers.hot-roller]\npaytable = "HR-2"\nmin = 1\nmax = 25\n'
FIELDS = ("type", "spot", "wager", "stake", "level", "returned")
BY_PLACE = itemgetter("type", "spot", "wager")


def seeds(quick, full):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.full) for n in range(quick, full))]


def several(seed):
    """Four seeds in a row have every kind of wager."""
    kinds = [KINDS[(5 * index + 4 * seed) % len(KINDS)] for index in range(4)]
    return {
        f"own-{index}": random_wager(f"{seed} {index}", kind, index + 1, 3, 2 * index + 1)
        for index, kind in enumerate(kinds)
    }


def large(seed):
    """96 places, in few counts of many events or the reverse."""
    events, most_times, markers = [(24, 4, 30), (16, 6, 18), (32, 3, 40), (6, 16, 17)][seed % 4]
    return {"large": random_wager(seed, KINDS[7 * seed % len(KINDS)], events, most_times, markers)}


def play_and_audit(table, steps):
    """Each line must do on real MicroPython what it does by the host's rules."""
    KeyStore().add(table.folder.key())
    with Database(None, create=True) as database:
        player = ScriptPlayer(table, database)
        for number, step in enumerate(steps, 1):
            events = [
                {field: event[field] for field in FIELDS if field in event}
                for event in player.play(step.line)
                if event["type"] not in ("chips", "set-point")
            ]
            expected = step.events()
            if len(events) == len(expected) > 1:
                events, expected = sorted(events, key=BY_PLACE), sorted(expected, key=BY_PLACE)
            assert events == expected, f"line {number}: {step.line}"
        player.finish()
        _, report = audit(database)
    assert (report.findings, report.notes) == ([], [])
    assert report.replayed == report.signed_head > len(steps) / 4


@pytest.mark.parametrize("seed", seeds(4, 12))
def test_firmware_and_audit_agree_on_a_table_of_several(simulate, seed):
    table = simulate(table_text(GAMES[(seed + seed // 4) % 2], 3, several(seed)) + BUILT_IN)
    play_and_audit(table, script_for_any_wagers(table.table.config(), seed, runs=3))


@pytest.mark.parametrize("seed", seeds(2, 8))
def test_firmware_and_audit_agree_on_a_large_wager(simulate, seed):
    table = simulate(table_text(GAMES[(seed + seed // 4) % 2], 2, large(seed)))
    play_and_audit(table, script_for_any_wagers(table.table.config(), seed, runs=5))


def test_the_quick_seeds_reach_what_is_hard(tmp_path):
    assert {
        (each.opens, each.ends, "name" if min(each.pays).startswith("m") else "count")
        for seed in range(4)
        for each in several(seed).values()
    } == set(KINDS)
    seen = set()
    for seed in range(2):  # one by count, one by name
        text = table_text(GAMES[(seed + seed // 4) % 2], 2, large(seed))
        steps = script_for_any_wagers(table_file(tmp_path, text).config(), seed, runs=5)
        outcomes = [outcome for step in steps for outcome in step.outcomes]
        assert max(each.level for each in outcomes) > 15
        seen |= {step.line for step in steps} | {each.type for each in outcomes}
    assert seen >= {"settlement", "reversal", "refund", "sim power-cycle"}


def stakes_returned(odds):
    amount, form, _ = odds.split()
    return int(amount) + (form == "to")


def settlement_by_the_file(wager, throws):
    """Its level and the stakes returned, or None. The audit never sees the file, so this does."""
    seen = Counter()
    for throw in throws:
        seen.update([f"{throw.total}", "{}-{}".format(*throw.pair)])
        seen.update(["point", f"point {throw.total}"] * throw.makes_point)
    complete = [name for name, needs in wager.markers.items() if Counter(needs) <= seen]
    awards = {key: stakes_returned(odds) for key, odds in wager.pays.items()}
    if awards.keys() <= wager.markers.keys():
        level = max((name for name in awards if name in complete), key=awards.get, default="none")
        at_once = awards.get(level) == max(awards.values())
    else:
        level, at_once = len(complete), len(complete) == len(wager.markers)
    ended = throws[-1].total == 7 if wager.ends == "seven" else throws[-1].is_seven_out
    return (level, awards.get(str(level), 0)) if ended or at_once else None


class BlackBox:
    """The firmware's game with $1 on its one wager. Only its settlements are looked at."""

    def __init__(self, config, point):
        self._game = Craps(config)
        if point:
            self.do(ROLL, point // 2, point - point // 2)
        self.do(BET, 0, 100)

    def do(self, kind, *fields):
        outcomes = Outcomes(4)
        self._game.apply(Command().set(kind, KEYPAD, *fields), outcomes)
        return next(iter(outcomes.rows()), None)


def exact_chances(wager, config, placed_at=None):
    """Of each (level, stakes returned), by a chain with no reduction, and the rolls on average."""
    (offer,) = offers_of(config).values()
    names = ["none", *(marker.name for marker in offer.rule.description.markers)]
    start = offer.rule.start, placed_at  # the host's progress tells the states apart
    ways_in, moves = [(start, ())], {start: Counter()}
    for state, throws in ways_in:
        (progress, point), box = state, BlackBox(config, placed_at)
        for throw in throws:
            box.do(ROLL, *throw.pair)
        for a, b in combinations_with_replacement(range(1, 7), 2):
            throw, paid = throw_of(config["game"], point, a, b), box.do(ROLL, b, a)
            box.do(VOID)
            progress_after = offer.rule.advance(progress, throw)
            assert offer.rule.settles(progress_after, throw) == bool(paid)
            if paid:
                assert offer.rule.level(progress_after) == paid.level
                level = names[paid.level] if offer.rule.description.by_name else paid.level
                after = level, paid.returned // 100
            else:
                after = progress_after, throw.point_after
                if after not in moves:
                    moves[after] = Counter()
                    ways_in.append((after, (*throws, throw)))
            assert (paid and after) == settlement_by_the_file(wager, (*throws, throw))
            moves[state][after] += Fraction(1 if a == b else 2, 36)
        moves[state]["rolls"] = Fraction(1)
    chances = solved(moves)
    return chances, chances.pop("rolls")


def solved(moves):
    """Takes out one state after another, passing on what led to it, until the first is left."""
    while True:
        state, onward = moves.popitem()
        leaves = 1 - onward.pop(state, Fraction(0))
        onward = {after: chance / leaves for after, chance in onward.items()}
        if not moves:
            return onward
        for others in moves.values():
            if into := others.pop(state, 0):
                for after, chance in onward.items():
                    others[after] += into * chance


def mean_of(chances):
    return sum(chance * stakes for (_, stakes), chance in chances.items())


def small(seed):
    events, most_times = random.Random(seed).choice([(1, 4), (2, 2), (2, 3), (3, 2), (4, 1)])
    wager = random_wager(seed, KINDS[seed % len(KINDS)], events, most_times, 1 + seed % 5)
    return replace(wager, max_win=None)


@pytest.mark.parametrize("seed", seeds(32, 200))
def test_the_par_sheet_is_that_of_the_firmware(tmp_path, seed):
    check_par_sheet(tmp_path, GAMES[seed // len(KINDS) % 2], small(seed), seed)


@pytest.mark.parametrize("pays", [{"1": "2 to 1", "2": "9 to 1"}, {"a": "9 to 1", "b": "10 for 1"}])
def test_so_is_that_of_a_wager_whose_points_mirror_each_other(tmp_path, pays):
    markers = {"a": {"2-2": 2, "point 4": 1}, "b": {"5-5": 2, "point 10": 1}}
    check_par_sheet(tmp_path, "craps", Wager("any-roll", "seven-out", markers, pays), seed=1)


def check_par_sheet(tmp_path, game, wager, seed):
    text = table_text(game, 1, {"own": wager})
    config = table_file(tmp_path, text).config()
    chances, rolls = exact_chances(wager, config)

    (sheets,) = json_lines(lammer_here("odds", tmp_path / "table.toml", "--json"))
    mean = mean_of(chances)
    expected = {
        "house_edge": 1 - mean,
        "hit_frequency": sum(chance for (_, stakes), chance in chances.items() if stakes),
        "variance": sum(chance * (stakes - mean) ** 2 for (_, stakes), chance in chances.items()),
        "expected_rolls": rolls,
    }
    assert {name: Fraction(sheets["own"]["exact"][name]) for name in expected} == expected, text
    listed = {each["level"]: Fraction(each["exact"]["chance"]) for each in sheets["own"]["levels"]}
    assert +Counter(listed) == {level: chance for (level, _), chance in chances.items()}, text
    if wager.opens == "any-roll":
        point = random.Random(seed).choice(sorted(POINT_NUMBERS[config["game"]]))
        its = sheets["own"].get("by_point", {}).get(str(point), sheets["own"])
        chances, _ = exact_chances(wager, config, point)
        assert Fraction(its["exact"]["house_edge"]) == 1 - mean_of(chances), text
