"""The virtual table can be read on every screen, and says only what is so."""

import pytest
from playwright.sync_api import expect

from tests.browser.legible import SIZES, assert_accessible, assert_legible
from tests.browser.test_shift import Dealer
from tests.browser.test_virtual_table import LIT, Table
from tests.support.extreme_tables import EXTREMES, LARGEST_STAKE, wager_name, wager_title
from tests.support.shifts import PINS, STAFFED
from tests.support.tables import CRAPS

TWO_ENDS = CRAPS + "\n[hardware]\nsecond_panel_from = 9\n"
STAKE = "$5,368,709.11"


@pytest.fixture
def open_table(serve, tmp_path):
    def start(text):
        (tmp_path / "table.toml").write_text(text)
        return Table(serve("sim", tmp_path / "table.toml", "--state", tmp_path / "state"))

    return start


def type_lines(table, *lines):
    """At the console, which needs the key."""
    for line in lines:
        table.page.fill("#console-line", line)
        table.page.keyboard.press("Enter")
        expect(table.page.locator("#console")).to_contain_text(f"> {line}")


def check_every_size(page):
    """It ends on the narrowest screen, with each wager's tab opened in turn."""
    for size in reversed(SIZES):
        page.set_viewport_size(size)
        assert_legible(page)
        if size in (SIZES[0], SIZES[-1]):
            assert_accessible(page)
    for tab in page.locator(".tabs button").all():
        tab.dispatch_event("click")
        assert_legible(page)


@pytest.mark.parametrize("name", ["most-wagers", "most-spots"])
def test_the_largest_stakes_are_read_one_wager_at_a_time(open_table, name):
    table = open_table(EXTREMES[name])
    page, richest = table.page, wager_name(1)
    table.flip("Supervisor's key", True)
    type_lines(table, *(f"bet {spot} {richest} {LARGEST_STAKE}" for spot in range(1, 9)))
    tab = page.get_by_role("button", name=f"{wager_title(1)} 8 up")
    expect(table.sensor(f"8 {richest}")).to_be_hidden()
    tab.click()
    expect(table.sensor(f"8 {richest}")).to_be_visible()
    expect(table.sensor(f"8 {richest}")).to_have_text(STAKE)
    expect(table.ledger).to_contain_text(f"bet spot 8 {wager_title(1)} {STAKE}")
    type_lines(table, "roll 2 3")
    expect(table.lamp("puck 5")).to_have_class(LIT)
    check_every_size(page)


@pytest.mark.parametrize(
    "text", [EXTREMES["smallest"], EXTREMES["most-markers"], TWO_ENDS], ids=["one", "120", "ends"]
)
def test_a_table_is_read_at_every_size(open_table, text):
    table = open_table(text)
    table.page.locator(".sensor").first.click()
    table.press("22")
    expect(table.lamp("puck 4")).to_have_class(LIT)
    table.page.click("summary")
    check_every_size(table.page)


def test_an_asia_poker_result_is_explained_until_it_is_voided(open_table):
    table = open_table(EXTREMES["largest-asia"])
    page = table.page
    table.flip("Supervisor's key", True)
    bets = (f"bet {seat} asia-poker {LARGEST_STAKE}" for seat in range(1, 7))
    type_lines(table, *bets, "bet 2 asia-bonus 2147", "draw", "surrender 1")
    type_lines(table, "hand 2 9c 9d 9h 4c / Kh Kd / Js", "hand dealer 6c 6d 3h 2c / Qd 5h / Jc")
    table.press("1212#")

    seat = page.locator('[data-hand="2"]')
    expect(seat.locator(".verdict")).to_have_text(["won", "won", "copy: lost"])
    expect(seat.locator(".result")).to_have_text(
        [
            f"Asia Poker wins {STAKE}: won 2 of 3 hands",
            "Asia Poker Bonus wins $10,735: Full house at 5 to 1",
        ]
    )
    expect(page.locator('[data-hand="0"] .class')).to_have_text(["pair", "high card", "high card"])
    expect(page.locator('[data-hand="1"]')).to_contain_text(f"loses {STAKE}: surrendered")
    expect(page.locator('[data-hand="3"]')).to_contain_text("declared by the dealer")
    check_every_size(page)
    page.click("#pick-cards")
    check_every_size(page)
    page.click("#picker-cancel")

    table.press("9#")
    expect(table.ledger).to_contain_text(f"taken back: spot 2 Asia Poker win of {STAKE}")
    expect(table.ledger).to_contain_text("VOIDED: round settled")
    expect(table.ledger.locator(".won")).to_have_count(0)
    expect(seat.locator(".result, .verdict")).to_have_count(0)
    expect(seat.locator("[data-card]")).to_have_count(7)

    table.press("#")
    expect(seat.locator(".result")).to_have_count(2)
    table.press("A")
    expect(page.locator("#felt :is(.result, [data-card])")).to_have_count(0)


def test_each_quick_click_counts(open_table):
    table = open_table(CRAPS)
    burst = "(each, times) => { while (times--) each.click() }"
    table.sensor("1 hot-roller").evaluate(burst, 3)
    table.page.locator('[data-switch="key"]').evaluate(burst, 2)
    table.page.locator('#keypad [data-key="2"]').evaluate(burst, 6)

    expect(table.ledger.get_by_text("roll 2-2")).to_have_count(3)
    expect(table.ledger.get_by_text("bet spot 1 Hot Roller")).to_have_text(
        [f"bet spot 1 Hot Roller {what}" for what in ("$5.00", "taken down", "$5.00")]
    )
    expect(table.ledger).to_contain_text("key off")


def test_a_trainee_starts_a_staffed_table_by_the_guide_alone(open_table):
    table = open_table(STAFFED)
    page, guide = table.page, table.page.locator("#guide")
    expect(guide).to_contain_text("Under Roster on the Dealer page")
    expect(page.locator("#keypad button:not(.idle)")).to_have_text(["C menu"])
    expect(page.locator("#shake")).to_be_disabled()
    dealer = Dealer(page.context.new_page(), table.server.url)
    for number, role in ((11, "dealer"), (91, "supervisor")):
        dealer.fill("Roster", staff=number, role=role, pin=PINS[number], again=PINS[number])
        expect(table.ledger).to_contain_text(f"{number} {role}")
        dealer.reads(f"{number}")
    dealer.page.close()
    table.flip("Supervisor's key", True)
    for told, keys in (
        ("C D # 3, then their number #, and PIN #", f"CD#391#{PINS[91]}#*"),
        ("press C D # 4 1 #", "CD#41#*"),
        ("C D # 1, then a dealer's number #, and PIN #", f"CD#111#{PINS[11]}#*"),
    ):
        expect(guide).to_contain_text(told)
        page.keyboard.type(keys)
    expect(guide).to_contain_text("Click a circle to bet")
    expect(page.locator('#keypad [data-key="B"]')).to_have_text("B no roll")
    table.flip("Power", False)
    expect(guide).to_contain_text("no power")
    page.fill("#console-line", "help")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("no power")
    assert_legible(page)
