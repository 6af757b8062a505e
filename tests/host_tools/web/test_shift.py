"""A supervisor's page that lags, repeats itself and is out of date, in simulated time."""

import asyncio
import itertools

import pytest

from firmware.journal.records import Record
from firmware.language.orders import LIFE_SECONDS
from host_tools.journal.events import kind_of
from host_tools.store.database import Database
from host_tools.store.timeline import timeline
from host_tools.web import dealer, sign
from host_tools.web.orders import signed
from host_tools.web.pairings import Pairings
from host_tools.web.record_times import time_of
from host_tools.web.shift_orders import DEALERS_OWN, RIVALS, ShiftOrder, order_shift
from host_tools.web.sockets import answer_to
from host_tools.web.spot import Bet, place_bet, spot_state
from host_tools.web.staff import Person
from tests.support.extreme_tables import MOST_WAGERS, wager_name, wager_title
from tests.support.linked_tables import fram_records
from tests.support.people import HR, throw
from tests.support.shifts import PINS, STAFFED
from tests.support.stepped_line import served
from tests.support.tables import ASIA, CRAPS

BOSS, DEALER = Person("boss", "supervisor", None), Person("deals", "dealer", None)
HAND_PAY = {"spot": 3, "dollars": "50", "reason": "dispute"}
DIALOGS = itertools.count()


class Floor:
    def __init__(self, table, line, live, pairings):
        self.table, self.line, self.live, self.pairings = table, line, live, pairings

    @property
    def state(self):
        return dealer._state(self.live, self.pairings)

    def wait(self, seconds=1):
        asyncio.run(self.line.wait(seconds))

    def dialog(self, action, **fields):
        state = self.state
        seen = {"since": state["number"], "period": state["period"], "dialog": str(next(DIALOGS))}
        return {"action": action, "key_id": state["key_id"], **seen, **fields}

    def stamped(self, order):
        return {"stamp": self.state["stamp"], "after": self.state["number"]} | order

    def run(self, *acts):
        async def until_answered():
            answers = asyncio.gather(*map(answer_to, acts))
            for _ in range(300):
                await self.line.wait(0.1)
                if (await asyncio.wait([answers], timeout=0.02))[0]:
                    return answers.result()
            raise TimeoutError

        return asyncio.run(until_answered())

    def act(self, order, person=BOSS):
        return dealer._act(self.live, self.pairings, person, self.stamped(order))

    def send(self, order, person=BOSS):
        return self.run(self.act(order, person))[0]

    def do(self, action, **fields):
        answer = self.send(self.dialog(action, **fields))
        assert answer["refused"] is None
        return answer["record"]

    def with_pin(self, action, number, pin, **fields):
        order = ShiftOrder(**self.stamped(self.dialog(action, **fields)))
        return self.run(order_shift(self.live, BOSS, order, str(number), pin))[0]["refused"]

    def command(self, line):
        result = self.live.worker.command(line)
        self.wait()
        assert result.result(0) is None

    def records(self, *kinds):
        every = [Record(raw) for _, raw in fram_records(self.table.folder)]
        return [each for each in every if not kinds or kind_of(each) in kinds]


@pytest.fixture
def floor(request, simulate, tmp_path):
    """The key is on."""
    table = simulate(getattr(request, "param", CRAPS))
    table.turn_key(True)
    with served(table, tmp_path) as (line, live):
        yield Floor(table, line, live, Pairings(tmp_path))


@pytest.mark.parametrize("floor", [STAFFED], indirect=True, ids=["staffed"])
def test_a_shift_from_the_page_with_the_terminal_and_the_sign_following(floor):
    def posted():
        shown = sign._context(floor.live, floor.live.config)
        terminal = spot_state(floor.live, 3)
        assert terminal["postings"][0]["limits"] == shown["panels"][0].posting.limits
        return shown["call"], terminal["bar"], terminal["postings"][0]["limits"]

    assert posted()[:2] == ("Table closed", "Table closed")
    assert floor.with_pin("staff", 11, PINS[11], role="dealer") is None
    assert floor.with_pin("staff", 91, PINS[91], role="supervisor") is None
    assert floor.send(floor.dialog("open-table"))["refused"], "nobody has approved"
    for number, pin in ((91, "1111"), (PINS[91], "91"), (91, f"{PINS[91]} #"), (PINS[11], "1111")):
        refusal = floor.with_pin("approve", number, pin)
        assert refusal and "1111" not in refusal and not any(p in refusal for p in PINS.values())
    assert floor.with_pin("approve", 91, PINS[91]) is None
    floor.do("open-table")
    assert posted()[1] == "Waiting for a dealer"
    assert floor.with_pin("sign-in", 11, PINS[11]) is None
    floor.do("limits", limits="weekend")
    assert posted() == ("Place your bets", None, "$10 to $200")
    shift = floor.state["shift"]
    assert [shift[key] for key in ("open", "dealer", "supervisor")] == [True, 11, 91]

    cash = {"action": "buy-in", "key_id": floor.live.key_id, "spot": 3, "dollars": "500"}
    assert floor.send(cash, DEALER)["refused"] is None
    assert floor.records()[-2].text == b"deals"
    bet = {"spot": 3, "wager": HR, "seen": 0, "period": floor.state["period"]}
    assert "$10" in floor.run(place_bet(floor.live, Bet(**bet, stake=500)))[0]["refused"]

    leaving = floor.dialog("sign-out")
    assert floor.with_pin("sign-in", 91, PINS[91]) is None
    assert "Look again" in floor.send(leaving, DEALER)["refused"], "that would be the relief"
    assert floor.with_pin("staff", 91, "", role="none") is None
    assert floor.state["shift"]["dealer"] is None


def test_each_correction_is_recorded_with_its_login(floor):
    floor.command(f"bet 3 {HR} 5")
    wager = {"spot": 3, "wager": HR, "reason": "miskeyed"}
    assert "$25.00, from $5.00" in floor.do("restake", **wager, seen=500, dollars="25")["words"]
    assert "$25.00" in floor.do("refund", **wager, seen=2_500)["words"]
    floor.do("set-point", point="6", reason="other")
    assert floor.state["headline"] == "POINT 6"
    assert floor.do("hand-pay", **HAND_PAY)["amount"] == 5_000
    kinds = ["restake", "refund", "set-point", "hand-pay"]
    assert [each["type"] for each in floor.state["shift"]["corrections"]] == kinds
    records = floor.records()[-8:]
    assert [kind_of(each) for each in records[1::2]] == kinds
    assert {each.text for each in records[::2]} == {b"boss"}


def test_a_debt_is_written_off_only_as_it_was_seen(floor):
    for line in ("buy-in 3 5", f"terminal 3 {HR} 5", "roll 1 3", "roll 2 2", "roll 1 4"):
        floor.command(line)
    for line in ("roll 2 3", "roll 3 4", "cash-out 3", "void"):
        floor.command(line)
    debt = floor.state["shift"]["debts"][2]
    assert floor.state["shift"]["corrections"][-1]["words"] == (
        "Roll voided. Reversed: $25.00 win + $5.00 stake on Hot Roller at spot 3"
    )
    cash = {"action": "buy-in", "key_id": floor.live.key_id, "spot": 3, "dollars": "5"}
    assert "choose Collect" in floor.send(cash | {"seen": -debt})["refused"]
    assert floor.send(floor.dialog("write-off", spot=3, seen=debt - 1, reason="other"))["refused"]
    assert floor.do("write-off", spot=3, seen=debt, reason="player-left")["amount"] == debt > 0


def test_a_hand_pay_that_is_sent_twice_or_from_two_pages_pays_once(floor):
    order, other = (floor.stamped(floor.dialog("hand-pay", **HAND_PAY)) for _ in range(2))
    answers = floor.run(floor.act(order), floor.act(order), floor.act(other))
    assert [each["refused"] is None for each in answers] == [True, False, False]
    assert "since you looked" in floor.send(order)["refused"]
    assert "since you looked" in floor.send(other)["refused"]
    assert "Do not pay" in floor.send(other | {"check": True})["refused"]
    assert floor.send(order | {"check": True})["record"] == answers[0]["record"]
    assert len(floor.records("hand-pay")) == 1
    floor.do("hand-pay", **HAND_PAY)
    assert len(floor.records("hand-pay")) == 2, "one who has seen the first may pay another"


@pytest.mark.parametrize("lands", [True, False])
def test_a_hand_pay_with_no_answer_is_found_out(floor, lands):
    order = floor.stamped(floor.dialog("hand-pay", **HAND_PAY))
    if lands:
        floor.line.is_deaf = True
        assert floor.send(order)["undecided"]
        floor.line.is_deaf = False
    else:
        assert floor.send(order | {"check": True})["undecided"]
    floor.wait(LIFE_SECONDS + 2)
    for _ in range(100):
        if not (answer := floor.send(order | {"check": True})).get("undecided"):
            break
    assert ("record" in answer, "undecided" in answer) == (lands, False)
    assert floor.send(order)["refused"]
    assert len(floor.records("hand-pay")) == lands


@pytest.mark.parametrize("meanwhile", ["roll", "same stake again"])
def test_a_stale_page_corrects_no_other_wager(floor, meanwhile):
    floor.command(f"bet 3 {HR} 5")
    order = floor.dialog("refund", spot=3, wager=HR, seen=500, reason="late-bet")
    if meanwhile == "roll":
        throw(floor.table, "22")
        floor.wait()
    else:
        floor.command(f"bet 3 {HR} 0")
        floor.command(f"bet 3 {HR} 5")
    assert floor.send(order)["refused"]
    assert floor.records("refund") == []


def test_a_dealers_login_and_a_slip_send_the_table_nothing(floor):
    before = len(floor.records())
    for action in RIVALS.keys() - DEALERS_OWN:
        assert "supervisor's login" in floor.send(floor.dialog(action), DEALER)["refused"]
    for slip in ({"reason": ""}, {"reason": "other #"}, {"dollars": "5 0"}, {"spot": 99}):
        assert floor.send(floor.dialog("hand-pay", **HAND_PAY | slip))["refused"]
    assert "not understood" in floor.send(floor.dialog("sign-in", pin="7305"))["refused"]
    assert len(floor.records()) == before


@pytest.mark.parametrize(
    "floor", [ASIA + "\n[credits]\nenabled = false\n"], indirect=True, ids=[""]
)
def test_with_credits_off_none_are_offered_and_a_refund_counts_the_bonus(floor):
    assert spot_state(floor.live, 1) == {"spot": 1, "status": "no-credits"}
    pair = {"action": "pair", "key_id": floor.live.key_id, "spot": 1}
    assert "no credits" in floor.send(pair)["refused"]
    floor.command("bet 1 asia-poker 25")
    floor.command("bet 1 asia-bonus 5")
    bonuses = {each["wager"]: each["bonus"] for each in floor.state["shift"]["wagers"]}
    assert bonuses == {"asia-poker": 500, "asia-bonus": 0}
    words = floor.do("refund", spot=1, wager="asia-poker", seen=2_500, reason="other")["words"]
    assert "$25.00" in words and "$5.00" in words


@pytest.mark.parametrize("floor", [MOST_WAGERS], indirect=True, ids=[""])
def test_refusals_corrections_and_voids_name_a_wager_by_its_title(floor):
    name, title = wager_name(1), wager_title(1)
    floor.command(f"bet 3 {name} 5")
    wager = {"spot": 3, "wager": name, "seen": 500, "reason": "late-bet"}
    refusal = floor.send(floor.dialog("restake", **wager, dollars="9999999"))["refused"]
    assert refusal == f"Over the maximum: {title} takes $1.00 to $5,368,709.11."
    words = floor.do("refund", **wager)["words"]
    assert words == f"Refund of $5.00 on {title} at spot 3 (late bet)"

    for spot in range(1, 5):
        floor.command(f"bet {spot} {name} 5")
    for line in ("roll 2 2", "void", "roll 3 4", "void"):
        floor.command(line)
    assert [each["words"] for each in floor.state["shift"]["corrections"]] == [
        words,
        "Roll voided. Reversed: 4 wins, $20.00 win + $20.00 stake in all",
        "Roll voided. No win was reversed. Losses undone: $20.00",
    ]


def test_the_history_has_the_times_that_the_reports_give(floor):
    floor.command("buy-in 3 5")
    floor.wait(3)
    floor.do("hand-pay", **HAND_PAY)
    with Database(floor.live.database, read_only=True) as database:
        reported = {each.number: each.time for each in timeline(database, database.journals()[0])}
    bought, paid = *floor.state["cash"], *floor.state["shift"]["corrections"]
    assert [bought["time"], paid["time"]] == [reported[bought["number"]], reported[paid["number"]]]
    assert paid["time"] >= bought["time"] + 3
    key_turn = next(n for n, each in enumerate(floor.records(), 1) if kind_of(each) == "key")
    before_any_clock = time_of(floor.live.database, floor.live.key_id, key_turn)
    assert before_any_clock == reported[key_turn] is not None
    assert time_of(floor.live.database, floor.live.key_id, 10_000) is None


def test_a_table_of_the_first_release_is_sent_no_login():
    assert signed("cash-out 1", "boss", {"period": 1}) == "cash-out 1"
