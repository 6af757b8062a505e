"""The reduced chain, held against an unreduced one, closed forms and the simulation."""

import random
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from scipy.sparse import coo_array, identity
from scipy.sparse.linalg import splu

from host_tools.odds import Simulation, odds_of, par_sheets
from host_tools.odds.never_paid import never_paid
from host_tools.rules.craps.description import EVENTS, description_of
from host_tools.rules.craps.offer import offers_of
from host_tools.rules.craps.throw import POINT_NUMBERS, throw_of

PAIRS = sorted(event for event in EVENTS if "-" in event)


def config_of(markers, pays, by="count", opens="come-out", ends="seven", game="craps"):
    """`pays` are those of the last levels, to 1."""
    first = len(markers) - len(pays) + 1
    wager = {
        "name": "own",
        "markers": ";".join(f"m{number}={needs}" for number, needs in enumerate(markers, 1)),
        "pays": {str(level): f"{odds} to 1" for level, odds in enumerate(pays, first)},
        **{"by": by, "opens": opens, "ends": ends, "min": 100, "max": 100},
    }
    return {"game": game, "wagers": [wager]}


def sheet_of(*arguments, **terms):
    return par_sheets(config_of(*arguments, **terms))["own"]


def unreduced(config):
    """For each point, the levels' chances and the rolls: the audit's rule, solved in floats."""
    game, offer = config["game"], offers_of(config)["own"]
    rule, points = offer.rule, [None, *sorted(POINT_NUMBERS[game])]
    states = [(rule.start, point) for point in points]
    numbers = {state: number for number, state in enumerate(states)}
    onward, settled = [], []
    for number, (progress, point) in enumerate(states):
        for a, b in product(range(1, 7), repeat=2):
            throw = throw_of(game, point, a, b)
            state = rule.advance(progress, throw), throw.point_after
            if rule.settles(state[0], throw):
                settled.append((number, rule.level(state[0])))
                continue
            if numbers.setdefault(state, len(states)) == len(states):
                states.append(state)
            onward.append((number, numbers[state]))

    def matrix(moves, width):
        return coo_array(([1 / 36] * len(moves), np.array(moves).T), (len(states), width))

    solver = splu((identity(len(states)) - matrix(onward, len(states))).tocsc())
    chances = solver.solve(matrix(settled, rule.top_level + 1).toarray())
    rolls = solver.solve(np.ones(len(states)))
    return {point or 0: (chances[at], rolls[at]) for at, point in enumerate(points)}


def mirrored(event):
    if "-" in event:
        return "-".join(str(7 - int(face)) for face in reversed(event.split("-")))
    *words, total = event.split()
    return " ".join([*words, str(14 - int(total))]) if total.isdigit() else event


def random_config(seed):
    """Few events, that overlap and often mirror one another, so that every reduction has work."""
    generator = random.Random(seed)
    total = generator.randint(2, 6)
    near = [e for e in PAIRS if int(e[0]) + int(e[2]) == total] + [f"{total}", f"point {total}"]
    events = generator.sample(generator.choice([near, [*near, "point"], PAIRS, sorted(EVENTS)]), 2)
    mirror = generator.random() < 0.6
    events += [] if mirror else [generator.choice(sorted(EVENTS - set(events)))]
    markers = []
    for _ in range(generator.randint(1, 4)):
        chosen = generator.sample(events, generator.randint(1, 2))
        needs = {event: generator.choice(["", "", " x2"]) for event in chosen}
        for name in (str, mirrored) if mirror else (str,):
            markers.append(",".join(name(event) + times for event, times in needs.items()))
    generator.shuffle(markers)
    return config_of(
        markers,
        sorted(generator.choices([1, 2, 5, 30], k=generator.randint(1, len(markers)))),
        generator.choice(["count", "name"]),
        generator.choice(["come-out", "any-roll"]),
        generator.choice(["seven", "seven-out"]),
        generator.choice(["craps", "crapless"]),
    )


def assert_agrees_with_the_unreduced_chain(config):
    sheet, by_point = par_sheets(config)["own"], unreduced(config)
    chances, rolls = by_point[0]
    assert sum(level.chance for level in sheet.levels) == 1
    assert float(sheet.expected_rolls) == pytest.approx(rolls, rel=1e-9)
    open_at = by_point if config["wagers"][0]["opens"] == "any-roll" else [0]
    for level in sheet.levels:
        assert float(level.chance) == pytest.approx(chances[level.level], rel=1e-7, abs=1e-15)
        is_reached = any(by_point[point][0][level.level] > 1e-15 for point in open_at)
        assert level.is_never_paid == (not is_reached)
    for point in open_at:
        returned = sum(by_point[point][0][e.level] * e.stakes_returned for e in sheet.levels)
        assert float(sheet.edges.get(point, sheet.house_edge)) == pytest.approx(1 - returned)


@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 1000), marks=pytest.mark.full)], ids=["few", "many"]
)
def test_random_descriptions_agree_with_the_unreduced_chain(seeds):
    for seed in seeds:
        assert_agrees_with_the_unreduced_chain(random_config(seed))


@pytest.mark.parametrize("ends", ["seven", "seven-out"])
@pytest.mark.parametrize(
    "markers",
    [
        ["1-2", "1-3", "1-4", "2-3", "1-1", "2-2"],  # twins only while the point is not followed
        ["1-4 x2", "2-3 x2", "1-5 x2", "5"],
        ["point 4", "point 10", "point 5,point 9", "point x3"],
    ],
)
def test_twins_agree_with_the_unreduced_chain(markers, ends):
    assert_agrees_with_the_unreduced_chain(config_of(markers, [2, 9], "count", "any-roll", ends))


def test_symmetry_brings_all_eighteen_pairs_within_the_bound():
    chance = sum(  # by inclusion and exclusion, over the doubles and other pairs left unrolled
        (-1) ** (doubles + others)
        * Fraction(6 * comb(6, doubles) * comb(12, others))
        / (6 + doubles + 2 * others)
        for doubles, others in product(range(7), range(13))
    )
    assert sheet_of(PAIRS, [9]).hit_frequency == chance


def test_a_repeated_total_in_closed_form():
    sheet, hit = sheet_of(["6 x6"], [90]), Fraction(5, 11)
    assert sheet.hit_frequency == hit**6
    assert sheet.expected_rolls == Fraction(36, 11) * sum(hit**count for count in range(6))


def test_a_wager_that_cannot_settle_early_lasts_a_whole_hand():
    assert sheet_of(["point 2"], [9], ends="seven-out").expected_rolls == Fraction(1671, 196)


def test_the_edge_at_each_point_in_closed_form():
    sheet = sheet_of(["point"], [3], opens="any-roll", ends="seven-out")
    for point, ways in zip((4, 5, 6, 8, 9, 10), (3, 4, 5, 5, 4, 3), strict=True):
        assert sheet.edges[point] == 1 - 4 * Fraction(ways, ways + 6)
    assert sheet.worst_point == 6


@pytest.mark.parametrize(
    ("markers", "by", "level", "why"),
    [
        (["4", "point 2"], "name", 2, "needs point 2, which craps does not have"),
        (["4", "point 2"], "count", 2, "count stops at 1"),
        (["2", "1-1"], "count", 1, "skip"),
        (["4", "4 x2", "4 x2"], "count", 2, "skip"),
        (["1-3,2-2", "4 x2"], "name", 1, "m2 is always complete"),
        (["point 4,point 5", "point x2"], "name", 1, "m2 is always complete"),
        (["point 4", "4 x2"], "name", 1, "m2 is always complete"),
    ],
)
def test_awards_that_the_markers_alone_rule_out(markers, by, level, why):
    wager = description_of(config_of(markers, [1], by)["wagers"][0])
    ((found, reason),) = never_paid(wager, "craps", range(1, len(markers) + 1)).items()
    assert found == level and why in reason


def test_an_award_that_only_the_odds_rule_out():
    sheet = sheet_of(["4 x3", "1-3 x2", "2-2 x2"], [1, 2, 3], "name")
    assert sheet.reading.never_paid == (
        "The award for m1 can never be paid: no rolls settle it there.",
    )


def test_an_award_that_needs_the_point_to_be_set_already_can_be_paid():
    sheet = sheet_of(["point 4", "4 x2"], [1, 2], "name", "any-roll")
    assert (sheet.levels[1].chance, sheet.reading.never_paid) == (0, ())


def test_the_simulations_intervals_hold_the_exact_figures():
    held = []
    for seed in range(60):
        config = random_config(seed)
        exact, estimate = odds_of(config)["own"], odds_of(config, Simulation(5000, seed))["own"]
        assert float(estimate.expected_rolls) == pytest.approx(exact.expected_rolls, rel=0.06)
        pairs = [(estimate.edge_interval(point), edge) for point, edge in exact.edges.items()]
        pairs += [(estimate.hit_interval, exact.hit_frequency)]
        held += [low <= figure <= high for (low, high), figure in pairs]
    assert 0.93 < np.mean(held) < 0.99


def test_the_edges_interval_allows_for_an_award_that_never_came_up():
    config = config_of(["2 x7"], [5_000_000])
    estimate = odds_of(config, Simulation(10_000))["own"]
    assert (estimate.house_edge, estimate.favours_player) == (1, None)
    assert estimate.edge_interval()[0] < odds_of(config)["own"].house_edge < 0
