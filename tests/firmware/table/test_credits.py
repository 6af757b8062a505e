import pytest

from firmware.link import frames
from tests.support.people import HR, ask, display, host_link
from tests.support.tables import ASIA

WIN = ("roll 1 3", "roll 2 2", "roll 1 4", "roll 2 3", "roll 3 4")


class Host:
    def __init__(self, table):
        self.link = host_link(table)

    def do(self, *lines):
        for line in lines:
            assert self.link.command(line) is None, line

    def view(self):
        return self.link.request(frames.VIEW)["view"]

    def credits(self):
        return self.view()["credits"][0]


@pytest.fixture
def host(table):
    host = Host(table)
    host.do("buy-in 1 20")
    return host


def test_a_stake_is_set_so_sending_it_twice_costs_once(host):
    host.do("terminal 1 hot-roller 5", "terminal 1 hot-roller 5")
    assert (host.credits(), host.view()["wagers"]) == (1500, [[0, 500, 0, 0, 1]])
    host.do("terminal 1 hot-roller 20")
    assert "not enough" in host.link.command("terminal 1 sharp-shooter 1")
    host.do("terminal 1 hot-roller 0", "terminal 1 hot-roller 0")
    assert host.credits() == 2000


def test_a_win_goes_to_the_meter_and_not_to_the_dealer(table, host):
    host.do("terminal 1 hot-roller 5", *WIN[:2])
    table.power_cycle()
    host = Host(table)
    host.do(*WIN[2:])
    assert host.credits() == 4500 == host.link.statement().facts["credits"][0]
    assert display(table)[2] == "A=close C=stake"


def test_chips_and_credits_never_share_a_wager(table, host):
    host.do("terminal 1 hot-roller 5", "bet 1 sharp-shooter 5")
    assert host.link.command("bet 1 hot-roller 0") == "that wager is on credits"
    assert host.link.command("terminal 1 sharp-shooter 0") == "that wager is in chips"
    for covered in (True, False):
        table.set_sensor(1, HR, covered)
    assert (host.credits(), len(host.view()["wagers"])) == (1500, 2)


def test_a_void_of_a_win_that_was_cashed_out_is_a_debt(table, host):
    host.do("terminal 1 hot-roller 5", *WIN, "terminal 1 hot-roller 10", "cash-out 1")
    table.turn_key(True)
    host.do("void")
    table.turn_key(False)
    assert (host.credits(), display(table)[1]) == (-2000, "DEBT AT SPOT 1")
    assert "debt" in host.link.command("buy-in 1 50")
    assert "key" in host.link.command("cash-out 1")
    host.do("roll 6 1")
    assert host.credits() == 1000


def test_a_held_win_needs_the_key_to_cash_out(table, host):
    host.do("buy-in 1 80", "terminal 1 hot-roller 100", *WIN[:4], "roll 3 6", "roll 4 5")
    host.do("roll 4 6", "roll 5 5", "roll 3 4")
    assert "key" in host.link.command("cash-out 1")
    table.turn_key(True)
    host.do("cash-out 1")
    assert (host.credits(), host.view()["held"]) == (0, [])


def test_the_dealer_buys_in_and_pays_only_the_amount_on_show(table, host):
    table.press("C1#35#" + "C1#4")
    assert display(table)[:2] == ["Spot 1 cashes out", "PAY $25.00"]
    host.do("terminal 1 hot-roller 5")
    table.press("#")
    assert host.credits() == 2000
    table.press("C1#4#")
    assert host.credits() == 0


def test_only_the_host_speaks_for_a_terminal(table, host):
    table.turn_key(True)
    assert "refused: only the host speaks for a terminal" in ask(table, "terminal 1 hot-roller 5")


def test_a_voided_surrender_goes_back_to_the_meter(simulate):
    table = simulate(ASIA)
    host = Host(table)
    table.turn_key(True)
    host.do("buy-in 1 50", "draw", "settle", "terminal 1 asia-poker 25", "draw", "surrender 1")
    assert host.credits() == 2500
    host.do("void")
    assert host.credits() == 5000
