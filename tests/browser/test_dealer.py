"""The dealer's page and the lone forms, used by someone who slips and presses twice."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.legible import SIZES, assert_accessible, assert_legible
from tests.support.cli import lammer
from tests.support.extreme_tables import (
    EXTREMES,
    LARGEST_BUY_IN,
    LARGEST_STAKE,
    wager_name,
    wager_title,
)

PASSWORD = "a long enough password"
TAP = "button => button.dispatchEvent(new MouseEvent('click', {detail: 1, cancelable: true}))"
STAFF = "\n[staff]\nrequired = false\n"
LIMITS = f"[limits.WWWWWWWW-MMMMMMM]\n{wager_name(1)} = {{ min = 2 }}\n"


def start(serve, folder, text):
    (folder / "table.toml").write_text(text)
    return serve("sim", folder / "table.toml", "--state", folder / "state")


class Dealer:
    """`orders` has the action of each order that left the page."""

    def __init__(self, serve, folder, text):
        self.server = start(serve, folder, text)
        self.page, self.orders = self.server.page, []
        self.dialog = self.page.get_by_role("dialog")
        self.result = self.dialog.get_by_role("status")
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note))
        self.page.on("request", lambda sent: "/pin" in sent.url and self.orders.append("pin"))
        self.felt = self.page.context.new_page()
        self.felt.goto(f"{self.server.url}/table")
        self.page.goto(f"{self.server.url}/dealer")
        self.felt.get_by_role("switch", name="Supervisor's key").click()
        expect(self.page.locator("#headline")).to_contain_text("key on")

    def _note(self, text):
        if "check" not in (order := json.loads(text)):
            self.orders.append(order.get("action"))

    def console(self, *lines):
        for line in lines:
            self.felt.locator("#console-line").fill(line)
            self.felt.locator("#console-line").press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def enter_twice(self):
        self.page.keyboard.press("Enter")
        self.page.keyboard.press("Enter")

    def fill(self, button, **fields):
        self.button(button).click()
        for name, value in fields.items():
            field = self.dialog.locator(f"[name={name}]").first
            if name == "wager":
                field.check()
            elif name in ("reason", "spot", "role", "limits", "point", "debtor"):
                field.select_option(index=value)
            else:
                field.fill(value)

    def send(self, answer, is_reviewed=False):
        """By a double Enter at each step. The answer must still be there afterwards."""
        before = len(self.orders)
        for _ in range(1 + is_reviewed):
            self.page.keyboard.press("Shift")  # so that the next Enter is a first one
            self.dialog.locator("#confirm").focus()
            assert len(self.orders) == before
            self.enter_twice()
        expect(self.dialog).to_contain_text(re.compile(answer), use_inner_text=True)
        self.page.keyboard.press("Enter")
        expect(self.dialog).to_be_visible()
        assert len(self.orders) == before + 1

    def close(self):
        self.page.keyboard.press("Escape")


def assert_readable(page):
    for size in SIZES:
        page.set_viewport_size(size)
        assert_legible(page)
    assert_accessible(page)


def assert_mistake(field, typed, words):
    expect(field).to_have_accessible_description(re.compile(words))
    expect(field).to_have_value(typed)
    expect(field).to_be_focused()


def test_slips_are_kept_and_each_order_goes_once_at_the_largest_table(serve, tmp_path):
    dealer = Dealer(serve, tmp_path, EXTREMES["most-spots"] + STAFF + LIMITS)
    page, dialog, dollars = dealer.page, dealer.dialog, dealer.dialog.get_by_label("Dollars")

    dealer.fill("Buy in", dollars="12,50")
    dealer.enter_twice()
    assert_mistake(dollars, "12,50", "Write the amount")
    dollars.fill("2000000")
    expect(dialog).not_to_contain_text("Write the amount")
    dealer.send("is .0.01 to")
    assert_mistake(dollars, "2000000", r"\$1,000,000")
    dollars.fill("1,000,000")
    dealer.send(r"Added \$1,000,000\.00")
    dealer.close()
    expect(page.locator("#cash time")).to_have_text(re.compile(r"\d\d:\d\d:\d\d"))

    dealer.fill("Roster", staff="999999", role=1, pin="7305", again="7350")
    dealer.enter_twice()
    assert_mistake(dialog.get_by_label("The same again"), "7350", "differ")
    assert_readable(page)
    dialog.get_by_label("The same again").fill("7305")
    dealer.send("on the roster as a dealer")
    dealer.close()
    dealer.fill("Sign in", staff="999999", pin="7350")
    dealer.send("Wrong number or PIN")
    assert_mistake(dialog.get_by_label("PIN", exact=True), "7350", "Wrong")
    dialog.get_by_label("PIN", exact=True).fill("7305")
    dealer.send("Dealer 999999 signed in")
    dealer.close()

    dealer.console(*(f"bet {spot} {wager_name(1)} {LARGEST_STAKE}" for spot in (1, 16)))
    expect(dealer.felt.locator("#ledger")).to_contain_text(re.compile("spot 16", re.IGNORECASE))
    dealer.fill("Restake", wager=True, dollars="0.50", reason=1)
    dealer.send("Under the minimum", is_reviewed=True)
    assert_mistake(dollars, "0.50", wager_title(1))
    assert_readable(page)
    dollars.fill("5,368,709")
    dealer.send("changed to .5,368,709.00", is_reviewed=True)
    assert_readable(page)
    dealer.close()

    dealer.fill("Refund", wager=True, reason=1)
    dealer.console("roll 2 2")
    expect(dealer.result).to_contain_text("changed since you looked")
    dealer.close()
    dealer.console("void")
    expect(page.locator("#corrections")).to_contain_text("Roll voided. Reversed: $5,368,709.00")

    dealer.fill("Limits", limits=2)
    dialog.get_by_role("button", name="Review").click()
    assert_readable(page)
    dealer.close()
    page.locator("#limits").click()
    assert_readable(page)

    before = len(dealer.orders)
    dealer.button("Cash out").evaluate(f"first => [first, document.all.confirm].forEach({TAP})")
    expect(dialog).to_contain_text("It has $1,000,000.00")
    dealer.close()
    dealer.button("Cash out").focus()
    dealer.enter_twice()
    expect(dialog).to_contain_text("It has $1,000,000.00")
    assert len(dealer.orders) == before, "the double tap or Enter that opens it does not confirm it"
    dealer.send(r"Pay the player \$1,000,000\.00")


@pytest.mark.parametrize("table", ["most-wagers", "most-markers", "largest-asia"])
def test_the_page_can_be_read_at_every_size(serve, tmp_path, table):
    server = start(serve, tmp_path, EXTREMES[table])
    page = server.page
    page.goto(f"{server.url}/dealer")
    page.get_by_role("button", name="Buy in").first.click()
    page.get_by_label("Dollars").fill(LARGEST_BUY_IN)
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("Added")
    page.keyboard.press("Escape")
    page.locator("#limits").click()
    assert_readable(page)
    server.stop()
    expect(page.locator("#trouble")).to_contain_text("may be out of date")
    assert_legible(page)


def test_pairing_and_the_lone_forms(serve, new_page, tmp_path):
    dealer = Dealer(serve, tmp_path, EXTREMES["smallest"])
    url, page, other = dealer.server.url, dealer.page, new_page()

    dealer.fill("Hand pay", spot=1, dollars="5", reason=1)
    dealer.felt.get_by_role("switch", name="Supervisor's key").click()
    expect(page.locator("#headline")).to_contain_text("key off")
    dealer.send("needs the supervisor's key", is_reviewed=True)
    dealer.felt.get_by_role("switch", name="Supervisor's key").click()
    expect(dealer.result).to_be_empty()
    dealer.send(r"Pay the player \$5\.00", is_reviewed=True)
    dealer.close()
    assert_readable(page)

    dealer.button("Pair").dblclick()
    expect(dealer.result).to_have_text(re.compile(r"\d{4} \d{4}"))
    assert_readable(page)
    dealer.felt.goto(f"{url}/dealer")
    dealer.felt.get_by_role("button", name="Pair").click()
    expect(dealer.result).to_contain_text("no longer works")
    code = dealer.felt.locator("#result")
    expect(code).to_have_text(re.compile(r"\d{4} \d{4}"))

    other.goto(f"{url}/terminal")
    other.get_by_label("Code").fill("1234 5678")
    other.keyboard.press("Enter")
    assert_mistake(other.get_by_label("Code"), "1234 5678", "wrong")
    assert_readable(other)
    other.get_by_label("Code").fill(code.inner_text())
    other.get_by_role("button", name="Pair").dblclick()
    expect(other).not_to_have_title(re.compile("Pair"))
    expect(code).to_have_text("Paired")

    page.goto(f"{url}/password")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill("a slip")
    dealer.enter_twice()
    assert_mistake(page.get_by_label("The same again"), "a slip", "differ")
    assert_readable(page)
    page.get_by_label("The same again").fill(PASSWORD)
    dealer.enter_twice()
    page.wait_for_url("**/table")

    lammer("logins", "add", "w" * 20, "auditor", "--state", tmp_path / "state", input=PASSWORD)
    other.goto(f"{url}/login?next=/dealer")
    other.get_by_label("Login").fill("w" * 20)
    other.get_by_label("Password", exact=True).fill("a slip")
    other.keyboard.press("Enter")
    assert_mistake(other.get_by_label("Password", exact=True), "a slip", "not the password")
    assert_readable(other)
    other.get_by_label("Password", exact=True).fill(PASSWORD)
    other.get_by_role("button", name="Log in").dblclick()
    expect(other.get_by_role("heading")).to_contain_text("not for the auditor role")
    assert_readable(other)
