"""A staffed virtual table, run from the dealer's page by someone who lags and slips."""

import re

from playwright.sync_api import expect

from tests.support.cli import lammer
from tests.support.shifts import PINS, STAFFED
from tests.support.tables import CRAPS

TABLET = {"width": 1024, "height": 768}
PASSWORD = "a long enough password"
DOUBLE_TAP_MS = 600


class Dealer:
    """`wire` has each address and socket message. The answers to `loses` never arrive."""

    def __init__(self, page, url):
        self.page, self.wire, self.loses = page, [], None
        self.dialog = page.get_by_role("dialog")
        self.result = self.dialog.get_by_role("status")
        page.on("request", lambda request: self.wire.append(request.url))
        page.route_web_socket("**/socket*", self._join)
        page.goto(f"{url}/dealer")

    def _join(self, route):
        server = route.connect_to_server()

        def relay(end, message):
            self.wire.append(message)
            if end is server or not self.loses or self.loses not in message:
                end.send(message)

        route.on_message(lambda message: relay(server, message))
        server.on_message(lambda message: relay(route, message))

    def fill(self, button, **fields):
        self.page.get_by_role("button", name=button, exact=True).click()
        for name, value in fields.items():
            field = self.dialog.locator(f"[name={name}]")
            if name == "wager":
                self.dialog.get_by_label(value).check()
            elif field.evaluate("each => each.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
        self.dialog.locator("#confirm").dblclick()

    def confirm(self, review):
        expect(self.result).to_have_text(review)
        self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.dialog.get_by_role("button", name="Yes").dblclick()

    def reads(self, answer):
        expect(self.dialog).to_contain_text(re.compile(answer), use_inner_text=True)
        self.page.keyboard.press("Escape")


def start(serve, tmp_path, text):
    (tmp_path / "table.toml").write_text(text)
    return serve("sim", tmp_path / "table.toml", "--state", tmp_path / "state")


def test_a_shift_with_a_slip_and_a_hand_pay_whose_answer_is_lost(serve, new_page, tmp_path):
    server = start(serve, tmp_path, STAFFED)
    table, page = server.page, new_page(viewport=TABLET)
    lammer("logins", "add", "boss", "supervisor", "--state", tmp_path / "state", input=PASSWORD)
    page.goto(f"{server.url}/login")
    page.locator("[name=name]").fill("boss")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/table")
    dealer = Dealer(page, server.url)
    expect(page.locator("#standing")).to_have_text("Table closed")

    dealer.fill("Roster", staff=12, role="dealer", pin=PINS[12], again="1234")
    dealer.reads("The two PINs differ")
    for number, role in ((12, "dealer"), (91, "supervisor")):
        dealer.fill("Roster", staff=number, role=role, pin=PINS[number], again=PINS[number])
        dealer.reads(f"Number {number} is on the roster as a {role}")
    table.get_by_role("switch", name="Supervisor's key").click()
    expect(page.locator("#headline")).to_contain_text("key on")
    dealer.fill("Approve", staff=PINS[91], pin=91)
    dealer.reads("A staff number has 1 to 6")
    dealer.fill("Approve", staff=91, pin=PINS[91])
    dealer.reads("Supervisor 91 approved")
    dealer.fill("Open table")
    dealer.reads("Table opened")
    dealer.fill("Sign in", staff=12, pin=PINS[12])
    dealer.reads("Dealer 12 signed in")
    dealer.fill("Limits", limits="weekend")
    expect(dealer.dialog).to_contain_text("Hot Roller: $10 to $200")
    dealer.confirm("Use the weekend limits?")
    dealer.reads("Limits changed to weekend")
    expect(page.locator("#people")).to_have_text("Dealer: 12 · Approved by: 91")
    expect(table.locator("#felt")).to_contain_text("$10 to $200")

    table.locator('[data-sensor="3 hot-roller"]').click()
    dealer.fill("Refund", wager="Spot 3, Hot Roller, $10.00", reason="late bet")
    dealer.confirm("Refund $10.00 of Hot Roller to spot 3?")
    dealer.reads("Refund of .10.00 on Hot Roller")

    dealer.fill("Hand pay", spot="Spot 3", dollars="12,50", reason="dispute")
    dealer.reads("Write the amount")
    dealer.loses = '"answer"'
    dealer.fill("Hand pay", spot="Spot 3", dollars="1,250.5", reason="dispute")
    dealer.confirm("Pay spot 3 $1,250.50 by hand?")
    expect(dealer.result).to_contain_text("Hand nothing over yet")
    page.reload()
    expect(page.get_by_role("button", name="Hand pay")).to_be_disabled()
    dealer.loses = None
    dealer.reads(r"Pay the player \$1,250\.50")
    expect(page.locator("#corrections li", has_text="Hand pay")).to_have_count(1)
    expect(table.locator("#ledger")).to_contain_text("by boss")

    kept = page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    everything = " ".join([*dealer.wire, kept, (tmp_path / "server-0.log").read_text()])
    assert not re.search(rf"\b({PINS[12]}|{PINS[91]})\b", everything)


def test_with_credits_off_the_page_offers_none(serve, tmp_path):
    server = start(serve, tmp_path, CRAPS + "\n[credits]\nenabled = false\n")
    server.page.goto(f"{server.url}/dealer")
    expect(server.page.get_by_text("Credits are off")).to_be_visible()
    expect(server.page.get_by_role("button", name=re.compile("Buy in|Pair"))).to_have_count(0)
