"""`lammer serve` on a serial port, with the firmware on simulated hardware at its far end."""

import json
import re

import pytest
from playwright.sync_api import expect

from firmware.language.orders import LIFE_SECONDS
from host_tools.store.keys import KeyStore
from tests.browser.legible import SIZES, assert_accessible, assert_legible
from tests.support import extreme_tables as extreme
from tests.support.lines import Pty, Relay
from tests.support.people import HR, host_link, throw
from tests.support.tables import ASIA, CRAPS

TABLET = {"width": 1024, "height": 768}
THREE_POINTS_THEN_OUT = ("22", "22", "23", "23", "33", "33", "44", "34")
DOUBLE_TAP_MS = 600
LARGE_TITLE = extreme.wager_title(1)


class Floor:
    """A table, its dealer's page, and a touch screen paired to spot 3."""

    def __init__(self, table, server, terminal, buys_in=True):
        self.table, self.server, self.terminal, self.dealer = table, server, terminal, server.page
        self.credits = terminal.get_by_label("Credits", exact=True)
        self.spot = self.dealer.get_by_label("Spot 3", exact=True)
        self.dealer.goto(f"{server.url}/dealer")
        code = self.order("Pair", r"\d{4} \d{4}")
        terminal.goto(f"{server.url}/terminal")
        terminal.get_by_label("Code").fill(code)
        terminal.keyboard.press("Enter")
        self.message = terminal.locator("#message")
        expect(self.credits).to_contain_text("$")
        if buys_in:
            self.order("Buy in", r"Added \$100\.00", dollars="100")
            expect(self.credits).to_have_text("$100.00")

    def type(self, *lines):
        """At the console, which needs the key."""
        self.table.turn_key(True)
        for line in lines:
            self.table.usb.write(f"{line}\r".encode())
            self.table.wait(100)

    def order(self, verb, answer, dollars=None):
        dialog = self.dealer.get_by_role("dialog")
        self.spot.get_by_role("button", name=verb).click()
        if dollars:
            dialog.get_by_label("Dollars").fill(dollars)
        if verb != "Pair":
            dialog.get_by_role("button", name=verb).dblclick()
        expect(dialog.get_by_role("status")).to_have_text(re.compile(answer))
        text = dialog.get_by_role("status").inner_text()
        self.dealer.keyboard.press("Escape")
        return text

    def chip(self, name):
        return self.terminal.get_by_role("button", name=name, exact=True)

    def wager(self, title="Sharp Shooter"):
        return self.terminal.get_by_role("region", name=title, exact=True)

    def position(self, title="Sharp Shooter"):
        return self.wager(title).locator(".position")


@pytest.fixture
def open_floor(simulate, serve, new_page, tmp_path):
    relays = []

    def start(text=CRAPS, *earlier):
        """Spot 3 has $100, or else what the `earlier` commands leave it."""
        table = simulate(text + '\n[hardware]\nlink = "uart"\n', real_time=True)
        KeyStore().add(table.folder.key())
        if earlier:
            link = host_link(table)
            assert [refusal for line in earlier if (refusal := link.command(line))] == []
        relays.append(Relay(Pty(), table._process.uart))
        server = serve("serve", relays[-1].path, "--db", tmp_path / "audit.db")
        return Floor(table, server, new_page(viewport=TABLET, has_touch=True), not earlier)

    yield start
    for relay in relays:
        relay.close()


class Network:
    """Stands between a page and its server. `cut` loses the next order, or only its answer."""

    def __init__(self, page):
        self.orders = []
        self.is_up = True
        self._loses = None
        self._routes = []
        page.route_web_socket("**/socket*", self._join)
        page.reload()

    def cut(self, loses):
        self._loses = loses

    def mend(self):
        self.is_up = True
        self._routes[-1].close()

    def _join(self, route):
        server = route.connect_to_server()
        self._routes.append(route)

        def to_server(text):
            is_order = "check" not in json.loads(text)
            self.orders += [text] * is_order
            if self.is_up and not (is_order and self._loses == "order"):
                server.send(text)
            if is_order and self._loses:
                self.is_up, self._loses = False, None

        route.on_message(to_server)
        server.on_message(lambda text: self.is_up and route.send(text))


def drag_by_finger(page, source, target):
    session = page.context.new_cdp_session(page)
    for type_, locator in (("touchStart", source), ("touchMove", target), ("touchEnd", None)):
        box = locator and locator.bounding_box()
        points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + 30}] if box else []
        session.send("Input.dispatchTouchEvent", {"type": type_, "touchPoints": points})


def test_sharp_shooter_is_bet_by_drag_and_by_touch_and_paid(open_floor):
    floor = open_floor()
    floor.chip("$5").drag_to(floor.position())
    expect(floor.credits).to_have_text("$95.00")
    drag_by_finger(floor.terminal, floor.chip("$25"), floor.position())
    expect(floor.credits).to_have_text("$70.00")
    floor.chip("$1").tap()
    floor.position().tap()
    expect(floor.credits).to_have_text("$69.00")

    throw(floor.table, *THREE_POINTS_THEN_OUT[:-1])
    expect(floor.wager().locator(".level")).to_have_text("3 points")
    floor.position().tap()
    expect(floor.terminal.locator("#message")).to_contain_text("not taking bets")
    throw(floor.table, THREE_POINTS_THEN_OUT[-1])
    expect(floor.wager()).to_contain_text("paid $155.00 win + $31.00 stake")  # $31 at 6 for 1
    expect(floor.credits).to_have_text("$255.00")

    floor.wager().get_by_role("button", name="Repeat $31").tap()
    expect(floor.credits).to_have_text("$224.00")
    floor.terminal.wait_for_timeout(DOUBLE_TAP_MS)
    floor.wager().get_by_role("button", name="Clear").tap()
    expect(floor.credits).to_have_text("$255.00")
    floor.order("Cash out", r"Pay the player \$255\.00")
    expect(floor.credits).to_have_text("$0.00")
    expect(floor.terminal.locator(".news:not(:empty), .action .amount:not(:empty)")).to_have_count(
        0
    )
    expect(floor.message).to_have_text("Ask the dealer to buy in.")


def test_each_quick_tap_counts_or_is_refused_and_none_lands_on_a_later_roll(open_floor):
    floor = open_floor(CRAPS.replace("min = 1", "min = 5"))
    position = floor.position("Hot Roller")

    def tap(times):
        position.evaluate("(node, times) => { while (times--) node.click(); }", times)

    expect(floor.terminal.locator(".chip")).to_have_text(["$5", "$25", "$100"])
    tap(6)
    expect(floor.credits).to_have_text("$70.00")
    floor.chip("$25").tap()
    tap(5)
    expect(floor.message).to_have_text("Hot Roller: 3 taps not placed. The largest bet is $100.")
    expect(position).to_contain_text("Tap refused")
    expect(floor.credits).to_have_text("$20.00")
    floor.wager("Hot Roller").get_by_role("button", name="Clear").dblclick()
    expect(floor.credits).to_have_text("$100.00")
    expect(floor.message).to_contain_text("Pick a chip")

    # The first tap lands, and its answer waits until the page has seen the roll that loses it.
    answers = []

    def hold_an_answer(route):
        def to_page(text):
            if json.loads(text)["type"] == "answer" and not answers:
                answers.append(lambda: route.send(text))
            else:
                route.send(text)

        route.connect_to_server().on_message(to_page)

    floor.terminal.route_web_socket("**/terminal/socket", hold_an_answer)
    floor.terminal.reload()
    expect(floor.credits).to_have_text("$100.00")
    tap(3)
    expect(floor.credits).to_have_text("$95.00")
    throw(floor.table, "34")
    expect(floor.wager("Hot Roller")).to_contain_text("lost $5.00")
    answers[0]()
    expect(position).to_contain_text("Bet here")
    expect(floor.message).to_contain_text("Pick a chip")
    expect(floor.credits).to_have_text("$95.00")


def test_a_power_cut_and_a_reload_change_no_credits(open_floor):
    floor = open_floor()
    floor.chip("$25").tap()
    floor.position().tap()
    expect(floor.terminal.locator("#message")).to_contain_text("your bet is $25.00")
    floor.table.power_off()
    expect(floor.terminal.get_by_role("alert")).to_contain_text("out of reach")
    expect(floor.credits).to_have_text("—")
    floor.position().tap(force=True)
    floor.table.power_on()
    expect(floor.credits).to_have_text("$75.00")
    floor.terminal.reload()
    expect(floor.position().locator(".stake")).to_have_text("$25")
    expect(floor.credits).to_have_text("$75.00")


def test_a_bet_with_no_answer_is_checked_until_the_table_has_decided_it(open_floor):
    floor = open_floor()
    network, message = Network(floor.terminal), floor.terminal.locator("#message")
    banner, position = floor.terminal.locator("#checking"), floor.position("Hot Roller")
    floor.chip("$25").tap()

    network.cut(loses="order")
    position.tap()
    expect(position).to_contain_text("Checking $25")
    expect(banner).to_be_visible()
    position.tap(force=True)
    expect(message).to_contain_text("that tap did not count. Your last bet there is being checked")
    network.mend()
    expect(message).to_contain_text("It did not reach the table in time")
    expect(banner).to_be_hidden()
    expect(floor.credits).to_have_text("$100.00")
    assert len(network.orders) == 1

    network.cut(loses="answer")
    position.tap()
    expect(floor.spot).to_contain_text("$25.00 staked")
    throw(floor.table, "34")
    expect(floor.spot).not_to_contain_text("staked")
    floor.terminal.reload()
    expect(banner).to_be_visible()
    network.mend()
    expect(message).to_contain_text("your bet of $25.00 was placed")
    expect(floor.wager("Hot Roller")).to_contain_text("lost $25.00")
    expect(floor.credits).to_have_text("$75.00")


def test_cash_with_no_answer_is_checked_and_its_amount_comes_from_the_record(open_floor):
    floor = open_floor()
    network, dialog = Network(floor.dealer), floor.dealer.get_by_role("dialog")

    network.cut(loses="order")
    floor.order("Buy in", "Checking with the table", dollars="50")
    expect(floor.spot).to_contain_text("Checking a buy-in")
    expect(floor.spot.get_by_role("button", name="Buy in")).to_be_disabled()
    expect(floor.spot.get_by_role("button", name="Cash out")).to_be_disabled()
    network.mend()
    expect(dialog).to_contain_text("Nothing was done")
    floor.dealer.keyboard.press("Escape")

    floor.spot.get_by_role("button", name="Cash out").click()
    floor.dealer.wait_for_timeout((LIFE_SECONDS + 2) * 1000)  # a dialog may outlast a stamp
    network.cut(loses="answer")
    dialog.get_by_role("button", name="Cash out").click()
    expect(floor.credits).to_have_text("$0.00")
    floor.dealer.reload()
    network.mend()
    expect(dialog).to_contain_text("Cash out: spot 3")
    expect(dialog).to_contain_text("Pay the player $100.00")


def test_a_terminal_acts_for_no_other_spot_and_for_none_once_revoked(open_floor):
    floor = open_floor()

    def change_the_spot(route):
        server = route.connect_to_server()
        route.on_message(lambda text: server.send(json.dumps(json.loads(text) | {"spot": 4})))

    floor.terminal.route_web_socket("**/terminal/socket", change_the_spot)
    floor.terminal.reload()
    floor.position().tap()
    expect(floor.terminal.locator("#message")).to_contain_text("acts for no other")
    expect(floor.credits).to_have_text("$100.00")
    expect(floor.dealer.locator("#spots")).not_to_contain_text("staked")

    floor.spot.get_by_role("button", name="Revoke").click()
    floor.dealer.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(floor.terminal.get_by_role("heading", level=1)).to_have_text("Pair this terminal")
    floor.terminal.goto(f"{floor.server.url}/dealer")
    expect(floor.terminal.get_by_role("heading", level=1)).to_have_text("Staff login")


def test_asia_poker_is_bet_by_keyboard(open_floor):
    floor = open_floor(ASIA)

    def tab_to_and_press(locator):
        for _ in range(30):
            floor.terminal.keyboard.press("Tab")
            if locator.evaluate("node => node === document.activeElement"):
                floor.terminal.keyboard.press("Enter")
                return
        pytest.fail("The keyboard does not reach it.")

    tab_to_and_press(floor.chip("$25"))
    tab_to_and_press(floor.position("Asia Poker"))
    expect(floor.credits).to_have_text("$75.00")
    tab_to_and_press(floor.position("Asia Poker Bonus"))
    expect(floor.credits).to_have_text("$50.00")
    tab_to_and_press(floor.wager("Asia Poker Bonus").get_by_role("button", name="Clear"))
    expect(floor.credits).to_have_text("$75.00")


def assert_fits(page):
    """At every size; and but for a phone's, with nothing to scroll to before a bet."""
    for size in SIZES:
        page.set_viewport_size(size)
        assert_legible(page)
        parts = "#credits, .chip, #message" + (", .betting, #showdown" * (size["width"] >= 800))
        hidden = page.eval_on_selector_all(parts, OUT_OF_SIGHT)
        assert not hidden, (size, hidden)
        assert_accessible(page)


OUT_OF_SIGHT = """nodes => nodes.filter((node) => {
  const box = node.getBoundingClientRect();
  const frame = (node.closest(".scroll") ?? document.documentElement).getBoundingClientRect();
  return box.bottom > Math.min(frame.bottom, innerHeight) + 1 || box.right > innerWidth;
}).map((node) => node.innerText)"""


def rich(*bets):
    return [f"buy-in 3 {extreme.LARGEST_BUY_IN}"] * 7 + [f"terminal 3 {bet}" for bet in bets]


def test_twelve_wagers_fit_with_the_largest_win_and_its_void(open_floor):
    filed = (f"{name} 5000" for name in (HR, "sharp-shooter", "fire", "small", "tall", "all"))
    stakes = enumerate((extreme.LARGEST_STAKE, "1073.74", *["10000"] * 4), 1)
    own = (f"{extreme.wager_name(number)} {stake}" for number, stake in stakes)
    floor = open_floor(extreme.MOST_WAGERS, *rich(*filed, *own))
    throw(floor.table, "23", "22")
    expect(floor.wager(LARGE_TITLE)).to_contain_text("paid $5,368,709.11 win + $5,368,709.11 stake")
    assert_fits(floor.terminal)
    floor.position(LARGE_TITLE).tap()
    expect(floor.position(LARGE_TITLE).locator(".stake")).to_have_text("$1")
    floor.type("void")
    expect(floor.wager(LARGE_TITLE)).to_contain_text("Roll voided: $5,368,709.11 win")
    assert_fits(floor.terminal)


@pytest.mark.parametrize(
    "name",
    [
        "most-markers",
        *(pytest.param(each, marks=pytest.mark.full) for each in ("most-spots", "smallest")),
    ],
)
def test_other_extremes_fit_and_open_their_terms(open_floor, name):
    text = extreme.EXTREMES[name].replace("spots = 1\n", "spots = 3\n")
    floor = open_floor(text, *rich())
    floor.terminal.locator(".position").last.tap()
    expect(floor.message).to_contain_text("your bet is")
    throw(floor.table, "34")
    expect(floor.terminal.locator(".last").last).to_contain_text("lost")
    assert_fits(floor.terminal)
    floor.terminal.locator(".title").first.tap()
    expect(floor.terminal.get_by_role("dialog")).to_contain_text("Bets are $1 to")
    for size in SIZES:
        floor.terminal.set_viewport_size(size)
        assert_legible(floor.terminal)
    assert_accessible(floor.terminal)


def test_the_largest_showdown_fits_and_goes_with_the_next_round(open_floor):
    bets = rich(f"asia-poker {extreme.LARGEST_STAKE}", "asia-bonus 2147")
    floor = open_floor(extreme.LARGEST_ASIA, *bets, "draw")
    floor.type("hand 3 8s 8h 8d 8c / As Ah / Jk", "hand dealer Ts Th Td 3d / Ad Ac / Kc", "settle")
    showdown = floor.terminal.get_by_role("region", name="Last round")
    expect(showdown.locator("td:last-child")).to_have_text(["You", "Dealer (copy)", "You"])
    expect(showdown.get_by_role("img")).to_have_count(14)
    expect(showdown).to_contain_text("wins $10,735,000.00 at 5000 to 1")
    assert_fits(floor.terminal)
    floor.type("draw")
    expect(showdown).to_be_hidden()


def test_serve_also_takes_a_simulated_table(serve, tmp_path):
    server = serve("serve", "--sim", "crapless", "--state", tmp_path / "state")
    server.page.get_by_role("link", name="Dealer").click()
    expect(server.page.get_by_label("Spot 1", exact=True)).to_contain_text("$0.00")
