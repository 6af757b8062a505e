"""The par sheets of the craps wagers, built in or not, from their descriptions."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from host_tools.odds.chain import PastTheBound
from host_tools.odds.estimate import Simulation, play
from host_tools.odds.exact import solve
from host_tools.odds.never_paid import never_paid
from host_tools.odds.par_sheet import Level, NoSheet, ParSheet, Reading, cap_of
from host_tools.odds.slips import slips_of
from host_tools.odds.steps import COME_OUT, follows_point, starts_of
from host_tools.output.money import dollars
from host_tools.rules.config import Config
from host_tools.rules.craps.description import Description, description_of
from host_tools.rules.craps.needs_in_words import all_of
from host_tools.rules.craps.offer import offers_of


class CrapsOdds:
    """Of one of a table's wagers."""

    def __init__(self, config: Config, terms: Config) -> None:
        self._config, self._game = config, config["game"]
        self._wager = description_of(terms)
        self._offer = offers_of(config)[terms["name"]]
        paytable = self._offer.paytable
        self._returns = {level: paytable.stakes_returned(level) for level in sorted(paytable.pays)}
        self._cap = cap_of(config, terms["name"], self._offer.max_win)
        self._is_own = "markers" in terms
        self._never_paid = never_paid(self._wager, self._game, self._returns)

    def exact(self) -> ParSheet | NoSheet:
        solution = solve(self._wager, self._game, tuple(self._returns.items()))
        if isinstance(solution, PastTheBound):
            reason = (
                f"This wager has no exact figure, because {solution}. For an estimate, use"
                " `lammer odds TABLE --simulate`."
            )
            return NoSheet(self._wager.title, reason, True, self._reading(self._never_paid))
        unreached = dict.fromkeys(
            self._returns.keys() - solution.levels, "no rolls settle it there"
        )
        sheet = self._sheet(solution.chances, solution.rolls, unreached | self._never_paid)
        return replace(sheet, edges_by_point=solution.edges_by_point)

    def estimate(self, simulation: Simulation) -> ParSheet:
        samples = {
            point: play(self._wager, self._game, self._returns, point, simulation)
            for point in starts_of(self._wager, self._game)
        }
        first = samples[COME_OUT]
        seen = {level for each in samples.values() for level, n in enumerate(each.settled) if n}
        chances = {level: first.chance(level) for level in seen}
        sheet = self._sheet(chances, Fraction(first.rolls, simulation.wagers), self._never_paid)
        edges = {point: each.edge(self._returns) for point, each in samples.items() if point}
        return replace(sheet, edges_by_point=edges, samples=samples)

    def _sheet(
        self, chances: dict[int, Fraction], rolls: Fraction, unpaid: dict[int, str]
    ) -> ParSheet:
        wager, paytable = self._wager, self._offer.paytable
        return ParSheet(
            title=wager.title,
            counts="marker" if wager.by_name else self._offer.rule.counts,
            paytable=paytable,
            levels=tuple(
                Level(
                    level,
                    chances.get(level, Fraction(0)),
                    paytable.pays.get(level),
                    _name_of(wager, level),
                    is_never_paid=level in unpaid,
                )
                for level in sorted({*chances, *paytable.pays})
            ),
            crapless_odds=self._game == "crapless" and follows_point(wager),
            cap=self._cap,
            expected_rolls=rolls,
            reading=self._reading(unpaid),
        )

    def _reading(self, unpaid: dict[int, str]) -> Reading:
        wager = self._wager
        never = [
            f"The award for {self._called(level)} can never be paid: {why}."
            for level, why in sorted(unpaid.items())
        ]
        return Reading(
            tuple((name, all_of(needs)) for name, needs in wager.markers if self._is_own),
            (*never, *self._always_cut()),
            tuple(slips_of(wager, self._offer.paytable, self._config)),
        )

    def _always_cut(self) -> Iterator[str]:
        if self._cap is None:
            return
        most = self._cap.max_win
        for limits, (least, _) in self._cap.stakes.items():
            if cut := [n for n, back in self._returns.items() if (back - 1) * least > most]:
                yield (
                    f"Under the {limits} limits, max_win of {dollars(most)} cuts even a"
                    f" {dollars(least)} stake's win, so the posted odds can never be paid for"
                    f" {', '.join(map(self._called, cut))}."
                )

    def _called(self, level: int) -> str:
        return _name_of(self._wager, level) or f"a count of {level}"


def _name_of(wager: Description, level: int) -> str | None:
    if not wager.by_name:
        return None
    return wager.markers[level - 1].name if level else "none"
