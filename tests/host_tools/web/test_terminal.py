"""What a terminal is told, with the firmware behind it, in simulated time."""

import asyncio
from contextlib import ExitStack

import pytest

from host_tools.errors import UserError
from host_tools.sign import postings_of
from host_tools.web import dealer
from host_tools.web.pairings import Pairings
from host_tools.web.spot import Bet, chips_for, place_bet, spot_state
from tests.support.people import HR, SS, step_payout
from tests.support.stepped_line import PATIENCE_SECONDS, served
from tests.support.tables import ASIA, CRAPS
from tests.support.unsigned_journal import craps_config

SPOT = 3
WIN = "roll 1 3; roll 2 2; roll 4 6; roll 5 5; roll 3 4"  # Hot Roller, at 5 to 1
HELD_OVER_20 = CRAPS + "\n[supervisor]\nwin_over = 20\n"
BY_NAME = """
[wagers.own]
title = "Own"
opens = "any-roll"
ends = "seven"
min = 5
max = 25
markers = { two-aces = ["2 x2"] }
pays = { two-aces = "20 to 1" }
"""
DEALERS = "hand dealer Ts Th 6c 3d / Qs Jc / Tc"
ROUND = "terminal 3 asia-poker 10; terminal 3 asia-bonus 5; draw"


class Seat:
    """Spot 3, with $100. The supervisor's key is on."""

    def __init__(self, table, folder):
        self.table, self._folder, self.server = table, folder, ExitStack()
        table.turn_key(True)
        self.restart_host()
        self.play("buy-in 3 100")

    def restart_host(self):
        self.server.close()
        self.line, self.live = self.server.enter_context(served(self.table, self._folder))

    def play(self, script=""):
        for line in filter(None, script.split("; ")):
            result = self.live.worker.command(line)
            asyncio.run(self.line.wait(0.3))
            assert result.result(0) is None, line
        asyncio.run(self.line.wait(1))
        return self.state

    @property
    def state(self):
        return spot_state(self.live, SPOT)

    @property
    def dealers(self):
        return dealer._state(self.live, Pairings(self._folder))

    def news(self, script=""):
        return self.play(script)["wagers"][0]["news"]

    def reasons(self, script):
        return [each["why"] for each in self.play(script)["showdown"]["reasons"]]

    def refusal(self, wager, stake):
        async def send():
            bet = Bet(spot=SPOT, wager=wager, stake=stake, seen=0, period=self.state["period"])
            task = asyncio.create_task(place_bet(self.live, bet))
            await self.line.wait(1)
            await asyncio.wait_for(task, PATIENCE_SECONDS)

        with pytest.raises(UserError) as refused:
            asyncio.run(send())
        return str(refused.value)


@pytest.fixture
def seat(request, simulate, tmp_path):
    seat = Seat(simulate(getattr(request, "param", CRAPS)), tmp_path)
    with seat.server:
        yield seat


at_asia_poker = pytest.mark.parametrize("seat", [ASIA], indirect=True, ids=["asia"])
with_held_wins = pytest.mark.parametrize("seat", [HELD_OVER_20], indirect=True, ids=["held"])


def is_clean(state):
    told = [each["news"] or each["last"] for each in state["wagers"]]
    return not (any(told) or state["notices"] or state["showdown"])


def test_a_voided_win_is_no_refund_and_says_what_was_taken_back(seat):
    assert seat.news(f"terminal 3 {HR} 5; {WIN}") == "Last bet: paid $25.00 win + $5.00 stake"
    news = seat.news(f"terminal 3 {HR} 7; void")
    assert news == "Roll voided: $25.00 win + $5.00 stake reversed; later bet of $7.00 refunded"
    assert seat.state["notices"] == ["A roll was voided, which reversed $25.00 win + $5.00 stake."]
    assert seat.play("void")["notices"] == [
        "2 rolls were voided, which reversed $25.00 win + $5.00 stake."
    ]
    assert seat.news("roll 3 4") == "Last bet: lost $5.00"
    assert seat.state["notices"], "the right roll may follow before the void can be read"
    assert seat.play("roll 1 1")["notices"] == []
    assert seat.news("void; void") == "Roll voided: loss undone"
    assert seat.play("roll 1 1")["notices"] == []


def test_each_correction_says_what_it_is(seat):
    news = seat.news(f"terminal 3 {HR} 5; restake 3 {HR} 8 miskeyed")
    assert news == "The supervisor changed this bet from $5.00 to $8.00"
    assert seat.news(f"refund 3 {HR} dispute") == "Cancelled by the supervisor: $8.00 refunded"
    assert seat.news(f"terminal 3 {HR} 5") == ""
    assert "You owe $30.00" in seat.play(f"{WIN}; cash-out 3; void")["notices"][-1]
    notices = seat.play("write-off 3 player-left; hand-pay 3 12 dispute")["notices"]
    assert notices[1:] == [
        "The supervisor wrote off your debt of $30.00.",
        "The supervisor approved a hand pay of $12.00, in chips.",
    ]
    assert (seat.news("buy-in 3 20"), seat.state["notices"]) == ("Placed before the buy-in.", [])


@with_held_wins
def test_a_cash_out_leaves_a_clean_screen_also_after_a_host_restart(seat):
    before = seat.play(f"terminal 3 {HR} 5; {WIN}")
    assert before["notices"] == ["A supervisor must approve your win when you cash out."]
    seat.restart_host()
    assert (seat.state["notices"], seat.state["wagers"]) == (before["notices"], before["wagers"])
    assert is_clean(seat.play("cash-out 3"))
    seat.restart_host()
    assert is_clean(seat.state)
    assert seat.state["left_at"] > before["number"]


@with_held_wins
def test_chips_are_not_called_paid_until_the_dealer_has_paid_them(seat):
    due = "Last bet: $25.00 win + $5.00 stake due from the dealer"
    assert seat.news(f"bet 3 {HR} 5; {WIN}") == due
    assert "before the dealer pays" in seat.state["notices"][0]
    seat.restart_host()
    assert seat.news("roll 1 1") == due
    assert seat.news(f"paid 3 {HR}") == "Last bet: paid $25.00 win + $5.00 stake in chips"
    assert seat.state["notices"] == []
    assert seat.news("void; void") == "Roll voided: $25.00 win + $5.00 stake owed back"
    assert seat.news(f"paid 3 {HR}") == "Roll voided: $25.00 win + $5.00 stake reversed"
    assert seat.news(f"refund 3 {HR} other") == "Cancelled by the supervisor: $5.00 due back"


def test_a_restaked_win_in_chips_is_paid_once_the_keypad_has_stepped_through_it(seat):
    assert "due from" in seat.news(f"bet 3 {HR} 1; restake 3 {HR} 5 miskeyed; {WIN}")
    for _ in range(3):
        step_payout(seat.table)
    assert seat.news() == "Last bet: paid $25.00 win + $5.00 stake in chips"


def test_refusals_are_in_a_players_words(seat):
    assert seat.refusal(HR, 50) == "The smallest bet is $1."
    assert seat.refusal(HR, 10_100) == "The largest bet is $100."
    seat.play("roll 2 2")
    assert seat.refusal(HR, 500) == "It opens again before the next come-out roll."
    assert seat.refusal(SS, 500) == "It opens again with the next shooter."


@at_asia_poker
def test_a_showdown_has_both_sides_hands_until_a_void_or_the_next_round(seat):
    assert seat.reasons(f"{ROUND}; hand 3 9s 9h 9d 2c / Qh Jd / Js; {DEALERS}; settle") == [
        "You won 2 of 3 hands, and 2 are needed, so $10.00 wins $10.00 at 1 to 1.",
        "Your seven cards make full house, so $5.00 wins $25.00 at 5 to 1.",
    ]
    showdown = seat.state["showdown"]
    assert [each["winner"] for each in showdown["hands"]] == ["You", "Dealer (copy)", "You"]
    assert showdown["hands"][0]["dealer"] == {"cards": ["Ts", "Th", "6c", "3d"], "class": "pair"}
    assert spot_state(seat.live, 2)["showdown"] is None
    assert seat.news("void") == "Round voided: $10.00 win + $10.00 stake reversed"
    assert seat.state["showdown"] is None
    assert seat.play("settle")["showdown"] == showdown
    seat.restart_host()
    assert seat.state["showdown"] == showdown
    assert (seat.news("bet 1 asia-poker 10; draw"), seat.state["showdown"]) == ("", None)


@at_asia_poker
def test_a_declared_result_a_foul_a_surrender_and_a_misdeal_are_named(seat):
    main, bonus = seat.reasons(f"{ROUND}; declare 3 win flush; settle")
    assert main.startswith("The dealer declared a win without entering")
    assert bonus.startswith("The dealer declared flush without entering your cards, so $5.00 wins")
    assert seat.state["showdown"]["hands"] == []
    assert seat.reasons(f"{ROUND}; hand 3 2s 3h 5d 9c / Ah Ad / Ks; {DEALERS}; settle") == [
        "Your hands were set out of order. That is a foul, so $10.00 loses.",
        "Your seven cards make no paying hand, so $5.00 loses.",
    ]
    assert {each["winner"] for each in seat.state["showdown"]["hands"]} == {"Dealer (foul)"}
    assert seat.play("terminal 3 asia-poker 10")["showdown"] is None
    assert seat.reasons("draw; surrender 3") == ["You surrendered, so $10.00 loses."]
    assert seat.news(f"settle; {ROUND}; misdeal") == "Misdeal: $10.00 refunded"
    assert seat.refusal("asia-bonus", 500) == "Place your main bet first."


@pytest.mark.parametrize(
    ("limits", "chips", "first"),
    [
        ([(5, 100), (5, 25)], [5, 25, 100], 5),
        ([(1, 25), (10, 500)], [1, 5, 10, 25, 100, 500], 10),
        ([(2, 3), (7000, 7000)], [2, 5, 25, 100, 500, 7000], 2),
    ],
)
def test_the_chips_suit_the_limits(limits, chips, first):
    config = craps_config()
    for wager, (least, most) in zip(config["wagers"], limits, strict=True):
        wager.update(min=least * 100, max=most * 100)
    assert chips_for(postings_of(config)) == ([each * 100 for each in chips], first * 100)


@at_asia_poker
def test_chips_that_are_still_to_collect_are_owed_on_both_pages(seat):
    seat.play("bet 3 asia-poker 25; draw; declare 3 win; settle; paid 3 asia-poker")
    assert seat.news("void") == "Round voided: $25.00 win + $25.00 stake owed back"
    assert seat.news("misdeal") == "Misdeal: $25.00 set against chips that you still owe"
    assert seat.state["notices"] == [
        "A round was voided, which reversed $25.00 win + $25.00 stake.",
        "You owe $25.00 in chips, which the dealer will collect.",
    ]
    assert seat.dealers["spots"][2]["chips_owed"] == 2_500
    assert seat.dealers["shift"]["corrections"][-1]["words"] == (
        "Round voided. Reversed: $25.00 win + $25.00 stake on Asia Poker at spot 3"
    )
    assert "owe" not in str(seat.play("paid 3 asia-poker")["notices"])
    assert seat.dealers["spots"][2]["chips_owed"] == 0


def test_a_win_that_is_paid_again_ends_the_voids_notice_and_says_what_debt_it_met(seat):
    repaid = "{} of your win and stake went to repay your debt."
    assert seat.play(f"terminal 3 {HR} 5; {WIN}; void; roll 3 4")["notices"] == []
    assert seat.play("cash-out 3; buy-in 3 10; void")["notices"][-1].startswith("You owe $20.00.")
    assert seat.dealers["spots"][2]["chips_owed"] == 0
    assert seat.play("roll 3 4")["notices"] == [repaid.format("$20.00")]
    seat.play(f"bet 3 {HR} 5; {WIN}; paid 3 {HR}; void")
    assert seat.play("roll 3 4")["notices"] == [repaid.format("$30.00")]


def test_an_open_door_suspends_play_on_both_pages(seat):
    seat.table.set_door(True)
    assert seat.play()["bar"] == "Play is suspended"
    assert seat.dealers["shift"]["bar"] == "Play is suspended: the door is open"
    seat.table.set_door(False)
    assert (seat.play()["bar"], seat.dealers["shift"]["bar"]) == (None, None)


def test_a_wager_from_before_a_cash_out_is_pointed_out_at_the_next_buy_in(seat):
    assert seat.news(f"terminal 3 {HR} 5; buy-in 3 10") == ""
    assert seat.dealers["spots"][2]["left_over"] == 0
    assert seat.news("cash-out 3") == ""
    assert seat.dealers["spots"][2]["left_over"] == 500
    wagers = seat.play(f"buy-in 3 20; terminal 3 {SS} 5")["wagers"]
    assert [each["news"] for each in wagers] == ["Placed before the buy-in.", ""]
    assert seat.dealers["spots"][2]["left_over"] == 500
    assert seat.news(WIN).startswith("Placed before the buy-in. Last bet: paid $25.00 win")
    assert seat.dealers["spots"][2]["left_over"] == 0


@pytest.mark.parametrize("seat", [CRAPS + BY_NAME], indirect=True, ids=["by-name"])
def test_a_marker_that_is_paid_by_name_has_its_paytables_words(seat):
    posting = seat.state["postings"][-1]
    assert posting["levels"][1] == posting["pays"][0]["words"] == "2 rolled twice"


@at_asia_poker
def test_the_headline_names_no_other_seat(seat):
    assert seat.state["headline"] == "NEW ROUND"
    assert seat.play(ROUND)["headline"] == "ROUND IN PLAY"
