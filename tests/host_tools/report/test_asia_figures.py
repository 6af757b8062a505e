import pytest

from firmware.commands import BET, DRAW, KEY, MISDEAL, SETTLE, SURRENDER, VOID
from host_tools.report.as_json import report_as_json
from host_tools.report.building import build_report
from host_tools.report.model import Figures
from host_tools.report.pricing import Odds, prices_of
from host_tools.report.scope import Scope
from host_tools.report.wording import judged_rate, notes
from host_tools.store.database import Database
from tests.support.asia_rounds import UP_TO_SETTLE, AsiaJournal, asia_config, declare

EDGE = 0.083877
TOP_CHANCE, FIVE_ACES_CHANCE = 54 / 154_143_080, 1128 / 154_143_080


@pytest.fixture
def report_on(tmp_path):
    def build(*steps):
        with Database(tmp_path / "audit.db", create=True) as database:
            journal = AsiaJournal(database)
            journal.enter(*steps)
            journal.sync()
            return build_report(database, Scope())

    return build


def test_the_main_wager_is_in_the_totals_and_out_of_the_expected_figures(report_on):
    report = report_on(*UP_TO_SETTLE, (SETTLE,))
    total = report_as_json(report)
    assert (total["staked"], total["returned"], total["judged_staked"]) == (7500, 5_010_000, 3000)
    assert total["hold_rate"] == (7500 - 5_010_000) / 7500
    bases = [total[f"{basis}_staked"] for basis in ("by_cards", "declared", "surrendered")]
    assert bases == [5000, 1500, 1000]
    # The cap cuts the top award on $25 from 5000 stakes to 2000.
    expected = 3000 * EDGE + 2500 * 3000 * TOP_CHANCE
    assert report.total.expected_hold == pytest.approx(expected, abs=0.01)
    bonus, main = total["by_wager"]
    assert bonus["expected_hold_rate"] == total["expected_hold_rate"]
    assert (main["expected_hold"], main["verdict"]) == (None, "no-edge")
    assert judged_rate(report.total).endswith("*")
    assert "main wager has no expected hold" in " ".join(notes(report))


def test_a_cap_raises_the_edge_only_of_the_stakes_that_reach_it():
    _, bonus = prices_of(asia_config())
    (_, small), (_, large) = bonus.odds_for([1000, 10_000])
    assert small.edge == pytest.approx(EDGE, abs=1e-6)
    assert large.edge - small.edge == pytest.approx(4500 * TOP_CHANCE + 300 * FIVE_ACES_CHANCE)
    assert large.deviation < small.deviation


def test_the_main_wagers_luck_does_not_move_the_verdict():
    figures = Figures(settled=101, staked=110_000, returned=9000)
    figures.unpriced.add(100_000, 0)
    for round_ in range(100):
        figures.expect(round_, "asia-bonus", round_, 100, Odds(0.1, 1, 0))
    assert (figures.judged_hold, figures.verdict) == (1000, "within")


def test_voids_reach_eight_settles_back_past_surrenders_that_stand(report_on):
    start = (BET, 0, 1000), (DRAW, 1)
    lost = *start, declare(1, 0), (SETTLE,)
    misdealt = *start, (SURRENDER, 1), (MISDEAL,)
    steps = (*lost, *misdealt) * 9 + (*start, (SURRENDER, 1), (KEY, 1)) + ((VOID,),) * 8
    report = report_on(*steps)
    assert report.unmatched_reversals == 0
    assert (report.total.declared.settled, report.total.surrendered.settled) == (1, 9)
    assert report.total.staked == 10_000
