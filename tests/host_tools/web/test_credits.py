"""The dealer's and the terminal's sockets, against the firmware in real time."""

from contextlib import ExitStack, closing
from functools import partial

import pytest
from fastapi import WebSocketDisconnect

from host_tools.link.serial_line import SerialLine
from host_tools.store.keys import KeyStore
from host_tools.web.app import create_app
from host_tools.web.site import Site
from tests.support.people import SS, throw
from tests.support.web_clients import page, staff_member, visitor

pytest_plugins = ["tests.support.link_fixtures"]

SPOT = 3


class Floor:
    """A table, its dealer's page, and a terminal paired to one spot, with $100."""

    def __init__(self, stack, table, site):
        self.table = table
        app = create_app(site)
        self.dealer = stack.enter_context(page(staff_member(app), "/dealer/socket"))
        self.dealer.until(lambda state: "spots" in state)
        self.client = visitor(app)
        self.client.post("/terminal", data={"code": self.order("pair")["code"]})
        self.terminal = stack.enter_context(page(self.client, "/terminal/socket"))
        assert self.order("buy-in", dollars="100")["record"]["amount"] == 10_000
        self.terminal.until(lambda state: state.get("credits") == 10_000)

    def order(self, action, **more):
        key_id = self.dealer.state["key_id"]
        return self.dealer.ask(**{"action": action, "key_id": key_id, "spot": SPOT, **more})

    def bet(self, seen, stake, **changes):
        bet = {"spot": SPOT, "wager": SS, "period": self.terminal.state["period"]}
        return self.terminal.ask(**bet | changes, seen=seen, stake=stake)["refused"]


@pytest.fixture
def floor(plug_in, tmp_path):
    table, relay = plug_in()
    with ExitStack() as stack:
        site = stack.enter_context(closing(Site(tmp_path / "a.db", KeyStore(), tmp_path / "web")))
        site.add_table(relay.path, partial(SerialLine, relay.path))
        yield Floor(stack, table, site)


def test_repeated_stale_and_foreign_requests_move_no_money(floor):
    assert "have changed" in floor.order("buy-in", dollars="100")["refused"]
    assert "in dollars" in floor.order("buy-in", seen=10_000, dollars="5 # 6")["refused"]
    assert "too large" in floor.order("buy-in", seen=10_000, dollars="99999999.00")["refused"]
    assert "no such spot" in floor.order("pair", spot=17)["refused"]
    assert [floor.bet(0, 500), floor.bet(0, 500)] == [None, None]
    assert "has changed" in floor.bet(0, 1000)
    assert "acts for no other" in floor.bet(0, 500, spot=4)
    assert "no such wager" in floor.bet(0, 500, wager=f"{SS} 5 #")
    assert "not understood" in floor.bet(500, -500)
    assert "not understood" in floor.bet(500, 5.5)
    assert "enough credits" in floor.bet(0, 10_000, wager="hot-roller")
    assert floor.client.get("/dealer").status_code == 303

    period = floor.terminal.state["period"]
    throw(floor.table, "11")
    floor.terminal.until(lambda state: state["rolls"] == [[1, 1]] and state["wagers"][0]["open"])
    assert "Too late" in floor.bet(0, 500, wager="hot-roller", period=period)
    assert floor.terminal.state["credits"] == 9_500
    assert [wager["stake"] for wager in floor.terminal.state["wagers"]] == [0, 500]

    assert floor.order("revoke")["refused"] is None
    with pytest.raises(WebSocketDisconnect):
        floor.bet(0, 500, wager="hot-roller")
    assert floor.order("cash-out", seen=9_500)["record"]["amount"] == 9_500


def test_a_quiet_table_sends_fresh_stamps_and_no_states(floor):
    for each in (floor.terminal, floor.dealer):
        # An answer marks the end of what the buy-in left to read.
        each.ask()
        start, seconds = each.state["stamp"]
        messages = [each.receive() for _ in range(7)]
        assert [message["type"] for message in messages[1:]] == ["beat"] * 6
        assert max(message.get("stamp", []) for message in messages) >= [start, seconds + 2]


def test_the_table_judges_the_stamp_that_the_browser_had(floor):
    start, seconds = floor.terminal.state["stamp"]
    assert "too long on its way" in floor.bet(0, 500, stamp=[start + 1, seconds])
    refused = floor.order("cash-out", seen=10_000, stamp=[start + 1, seconds])["refused"]
    assert "too long on its way" in refused
    assert "not understood" in floor.bet(0, 500, stamp=[start])
    assert floor.bet(0, 500, stamp=floor.terminal.state["stamp"]) is None


def test_a_voided_win_that_was_cashed_out_is_a_debt_shown_to_staff(floor):
    assert floor.bet(0, 500, wager="hot-roller") is None
    throw(floor.table, "13", "22", "46", "55", "34")
    floor.terminal.until(lambda state: state["credits"] == 12_500)
    assert floor.order("cash-out", seen=12_500)["record"]["amount"] == 12_500
    assert [each["amount"] for each in floor.dealer.state["cash"]] == [10_000, 12_500]
    floor.table.turn_key(True)
    floor.dealer.until(lambda state: state["key"])
    floor.table.press("9#")
    floor.dealer.until(lambda state: state["spots"][SPOT - 1]["balance"] == -3_000)
    state = floor.terminal.until(lambda state: len(state["rolls"]) == 4 and not state["credits"])
    assert state["wagers"][0]["last"]["type"] == "reversal"
    assert floor.order("cash-out", seen=-3_000)["record"]["amount"] == -3_000
