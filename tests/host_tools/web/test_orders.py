"""Orders that race the dice or are held up, through the server's code, in simulated time."""

import asyncio
import random
from collections import Counter

import pytest

from firmware import commands
from firmware.journal.records import Record
from firmware.language.orders import LIFE_SECONDS
from host_tools.errors import UserError
from host_tools.journal.events import events_of
from host_tools.web import dealer, history
from host_tools.web.sockets import Undecided
from host_tools.web.spot import Bet, place_bet, spot_state
from host_tools.web.staff import SHARED, Person
from tests.support.linked_tables import fram_records
from tests.support.people import HR
from tests.support.stepped_line import PATIENCE_SECONDS, served

SPOT = 3
LANDED, UNDECIDED = "landed", "undecided"


class Floor:
    """A table and its server. Orders are made from the pages' states, as a browser makes them."""

    def __init__(self, table, line, live):
        self.table, self.line, self.live = table, line, live
        self.wait = line.wait

    def bet(self, more):
        state = spot_state(self.live, SPOT)
        seen = state["wagers"][0]["stake"]
        order = {"spot": SPOT, "wager": HR, "period": state["period"], "stake": seen + more}
        return order | {"seen": seen, "stamp": state["stamp"], "after": state["number"]}

    def buy_in(self, dollars):
        view = self.live.view
        order = {"action": "buy-in", "key_id": self.live.key_id, "spot": SPOT, "dollars": dollars}
        seen = view["credits"][SPOT - 1]
        return order | {"seen": seen, "stamp": view["stamp"], "after": view["number"]}

    async def fate(self, order):
        """LANDED, UNDECIDED or the refusal."""
        try:
            if "wager" in order:
                await place_bet(self.live, Bet(**order))
            else:
                await dealer._act(self.live, None, Person(SHARED, SHARED, None), order)
        except Undecided:
            return UNDECIDED
        except UserError as error:
            return str(error)
        return LANDED

    async def send(self, order, seconds=0.5):
        task = asyncio.create_task(self.fate(order))
        await self.wait(seconds)
        return await asyncio.wait_for(task, PATIENCE_SECONDS)

    async def check(self, order):
        return await self.fate(order | {"check": True})

    def orders_recorded(self):
        kinds = [Record(raw).kind for _, raw in fram_records(self.table.folder)]
        return kinds.count(commands.BET) + kinds.count(commands.BUY_IN)


@pytest.fixture
def floor(table, tmp_path):
    """Spot 3 has bought in for $10,000."""
    with served(table, tmp_path) as (line, live):
        floor = Floor(table, line, live)
        assert asyncio.run(floor.send(floor.buy_in("10000"))) == LANDED
        yield floor


@pytest.fixture(params=["bet", "buy-in"])
def make(request, floor):
    """Makes an order for $100 from the state as it stands."""
    return lambda: floor.bet(10_000) if request.param == "bet" else floor.buy_in("100")


async def race(floor, chance, order, keys):
    """The order is held up before the server and on the line, as the keys are pressed."""
    pressed_at = sorted(chance.uniform(0.3, 0.9) for _ in keys)
    moments = sorted([*zip(pressed_at, keys, strict=True), (chance.uniform(0, 0.7), "")])
    began = floor.line.now()
    for seconds, key in moments:
        await floor.wait(began + seconds - floor.line.now())
        if key:
            floor.table.press(key)
        else:
            floor.line.held_until = floor.line.now() + chance.choice([0, 0, 0.3])
            task = asyncio.create_task(floor.fate(order))
            await asyncio.sleep(0)
    await floor.wait(1)
    return await asyncio.wait_for(task, PATIENCE_SECONDS)


def test_200_bets_racing_a_roll_land_on_the_round_that_was_seen_or_not_at_all(floor):
    chance, tally, due = random.Random(12), Counter(), []

    async def play():
        for turn in range(200):
            is_raise, keys = turn % 2, "A34" if turn % 4 < 2 else "34"
            if is_raise:
                assert await floor.send(floor.bet(2_500)) == LANDED
            order = floor.bet(100 if is_raise else 500)
            fate = await race(floor, chance, order, keys)
            assert fate != UNDECIDED
            tally[is_raise, keys, fate == LANDED] += 1
            tally[fate] += 1
            due.append(order["stake"] if fate == LANDED else order["seen"])
            assert floor.live.view["wagers"] == []

    asyncio.run(play())

    # Each seven ends a round, and takes the stake that stood.
    taken, is_shut = [], False
    for _, raw in fram_records(floor.table.folder):
        record = Record(raw)
        assert not (is_shut and record.kind == commands.BET)
        is_shut |= record.kind in (commands.CLOSE, commands.FIRST_DIE)
        if record.kind == commands.ROLL:
            events = events_of(record, floor.live.config)
            taken.append(sum(each["stake"] for each in events if each["type"] == "settlement"))
            is_shut = False
    assert taken == due
    assert floor.live.view["credits"][SPOT - 1] == 1_000_000 - sum(due)
    for is_raise in (0, 1):
        for keys in ("A34", "34"):
            assert min(tally[is_raise, keys, True], tally[is_raise, keys, False]) >= 10, tally
    assert tally["Too late: play has moved on."]
    assert tally["The dice had been thrown."]


def test_an_order_held_16_seconds_before_the_server_never_lands(floor, make):
    async def play():
        order = make()
        await floor.wait(LIFE_SECONDS - 2)
        assert await floor.check(order) == UNDECIDED
        await floor.wait(18 - LIFE_SECONDS)
        assert "did not reach" in await floor.check(order)
        assert "too long on its way" in await floor.send(order)

    asyncio.run(play())
    assert floor.orders_recorded() == 1


def test_an_order_held_16_seconds_on_the_line_never_lands(floor, make):
    async def play():
        order = make()
        floor.line.held_until = floor.line.now() + 16
        assert await floor.send(order, 15) == UNDECIDED
        assert await floor.check(order) == UNDECIDED
        assert "Nothing was sent" in await floor.fate(order)
        await floor.wait(4)
        assert "did not reach" in await floor.check(order)

    asyncio.run(play())
    assert floor.orders_recorded() == 1


def test_an_order_whose_answer_was_lost_is_found_after_a_roll_and_a_restart(floor, make):
    async def play():
        order = make()
        floor.line.is_deaf = True
        assert await floor.send(order, 7) == UNDECIDED
        floor.table.press("A34")
        floor.table.power_cycle()
        floor.line.is_deaf = False
        await floor.wait(4)
        assert floor.live.view["wagers"] == []
        assert await floor.check(order) == LANDED

    asyncio.run(play())
    assert floor.orders_recorded() == 2


@pytest.mark.parametrize("restarts", [False, True])
def test_a_lost_order_is_not_taken_for_a_like_one_from_after_its_life(floor, make, restarts):
    async def play():
        lost = make()
        if restarts:
            floor.table.power_cycle()
        await floor.wait(9)
        assert await floor.send(make()) == LANDED
        assert "did not reach" in await floor.check(lost)

    asyncio.run(play())


def test_a_lost_order_is_not_taken_for_a_like_one_just_before_it(floor):
    async def play():
        assert await floor.send(floor.buy_in("100")) == LANDED
        lost = floor.buy_in("100")
        await floor.wait(LIFE_SECONDS + 3)
        assert "did not reach" in await floor.check(lost)

    asyncio.run(play())


def test_moves_of_chips_and_keyed_dice_do_not_crowd_out_results(floor, monkeypatch):
    monkeypatch.setattr(history, "_EVENTS", 3)
    floor.table.set_sensor(1, HR, True)
    floor.table.press("34")
    asyncio.run(floor.wait(1))
    assert [each["type"] for each in floor.live.recent] == ["buy-in", "roll", "settlement"]
