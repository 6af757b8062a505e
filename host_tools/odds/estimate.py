"""Plays a wager with seeded dice. It counts plain hits, and shares no reduction with the chain."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, gammaincinv  # type: ignore[import-untyped]

from host_tools.odds.steps import COME_OUT
from host_tools.rules.craps.description import Description, events_of
from host_tools.rules.craps.throw import FACES, POINT_NUMBERS, throw_of

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2
_BATCH = 100_000
_FALLS = list(product(FACES, FACES))

Interval = tuple[float, float]


class Simulation(NamedTuple):
    wagers: int = 1_000_000
    seed: int = 1


@dataclass(frozen=True)
class Sample:
    """How a simulation's wagers settled."""

    simulation: Simulation
    settled: tuple[int, ...]  # by level
    rolls: int

    def chance(self, level: int) -> Fraction:
        return Fraction(self.settled[level], self.simulation.wagers)

    def chance_interval(self, levels: list[int]) -> Interval:
        """Of settling at any of `levels`, by Clopper and Pearson: it holds for rare awards too."""
        hits = sum(self.settled[level] for level in levels)
        misses = self.simulation.wagers - hits
        low = betaincinv(hits, misses + 1, _TAIL) if hits else 0
        return float(low), float(betaincinv(hits + 1, misses, 1 - _TAIL) if misses else 1)

    def edge(self, returns: Mapping[int, int | Fraction]) -> Fraction:
        return Fraction(1) - sum(self.chance(level) * stakes for level, stakes in returns.items())

    def edge_interval(self, returns: Mapping[int, int | Fraction]) -> Interval:
        """The margins of each level's count, as a Poisson count, added in squares.

        A sample's variance would know nothing of a large award that came up seldom or never.
        `returns` has the losing levels too.
        """
        edge = self.edge(returns)
        gains, losses = [], []
        for level, stakes in returns.items():
            count, excess = self.settled[level], float(stakes - (1 - edge)) / self.simulation.wagers
            ends = gammaincinv(count, _TAIL) if count else 0, gammaincinv(count + 1, 1 - _TAIL)
            margins = [excess * (end - count) for end in ends]
            gains.append(max(margins))
            losses.append(min(margins))
        return edge - math.hypot(*gains), min(edge + math.hypot(*losses), 1)


def play(
    wager: Description, game: str, returns: Mapping[int, int], start: int, simulation: Simulation
) -> Sample:
    """Each wager is placed at the point `start`, and has dice of its own."""
    events = sorted({need.event for marker in wager.markers for need in marker.needs})
    meets, ends, points_after = _throws(wager, game, events)
    best = [level for level in returns if returns[level] == max(returns.values())]
    top = min(best) if wager.by_name else len(wager.markers)

    dice = np.random.default_rng([simulation.seed, start])
    settled, rolls = np.zeros(len(wager.markers) + 1, int), 0
    for done in range(0, simulation.wagers, _BATCH):
        points = np.full(min(_BATCH, simulation.wagers - done), start)
        hits = np.zeros((len(events), len(points)), np.int16)
        while live := len(points):
            throws = points * len(_FALLS) + dice.integers(len(_FALLS), size=live)
            hits += meets.take(throws, axis=1)
            levels = _levels(wager, returns, dict(zip(events, hits, strict=True)), live)
            over = ends[throws] | (levels >= top)
            settled += np.bincount(levels[over], minlength=len(settled))
            rolls += live
            points, hits = points_after[throws[~over]], hits.compress(~over, axis=1)
    return Sample(simulation, tuple(settled.tolist()), rolls)


def _throws(
    wager: Description, game: str, events: list[str]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_], NDArray[np.int_]]:
    """For each point and fall: which events it is, whether it ends the wager, the next point."""
    throws = [
        throw_of(game, point or None, *fall)
        for point in range(max(POINT_NUMBERS[game]) + 1)
        for fall in _FALLS
    ]
    return (
        np.array([[event in events_of(each) for each in throws] for event in events]),
        np.array([t.total == 7 if wager.ends == "seven" else t.is_seven_out for t in throws]),
        np.array([each.point_after or COME_OUT for each in throws]),
    )


def _levels(
    wager: Description, returns: Mapping[int, int], hits: dict[str, NDArray[np.int16]], live: int
) -> NDArray[np.int16]:
    needs = {need for marker in wager.markers for need in marker.needs}
    met = {need: hits[need.event] >= need.times for need in needs}
    levels = np.zeros(live, np.int16)
    for number, marker in enumerate(wager.markers, 1):
        complete = np.logical_and.reduce([met[need] for need in marker.needs])
        if not wager.by_name:
            levels += complete
        elif number in returns:
            levels[complete] = number
    return levels
