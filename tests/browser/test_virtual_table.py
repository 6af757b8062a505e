"""The virtual table in Chromium, with the real firmware behind it."""

import re

import pytest
from playwright.sync_api import expect

from tests.firmware.devices.dealer.test_two_ends import TABLE as TWO_ENDS
from tests.support.cli import lammer

LIT = re.compile(r"\blit\b")


class Table:
    def __init__(self, server):
        self.server = server
        self.page = page = server.page
        self.display = page.locator("#display")
        self.ledger = page.locator("#ledger")
        self.link = page.locator("#link")
        expect(self.link).to_have_text("live from the host")

    def sensor(self, name):
        return self.page.locator(f'[data-sensor="{name}"]')

    def lamp(self, name):
        return self.page.locator(f'[data-lamp="{name}"]')

    def bet(self, name):
        self.sensor(name).click()
        expect(self.sensor(name)).to_contain_text("$")

    def press(self, keys):
        for key in keys:
            self.page.click(f'#keypad [data-key="{key}"]')

    def flip(self, name, on):
        switch = self.page.get_by_role("switch", name=name)
        switch.click()
        expect(switch).to_have_attribute("aria-checked", str(on).lower())

    def pick(self, seat, cards):
        self.page.click("#pick-cards")
        self.page.select_option("#picker-seat", seat)
        for card in cards.split():
            self.page.click(f'#deck [data-pick="{card}"]')
        self.page.click("#picker-enter")

    def tab_to(self, selector):
        for _ in range(30):
            self.page.keyboard.press("Tab")
            if self.page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")


@pytest.fixture
def open_table(serve, tmp_path):
    return lambda game="craps": Table(serve("sim", game, "--state", tmp_path / "state"))


def test_a_hot_roller_hand_wins_and_passes_the_audit(open_table, tmp_path):
    table = open_table()
    table.bet("3 hot-roller")
    table.press("132214233645")

    for number in (4, 5, 9):
        expect(table.lamp(f"hot-roller numbers {number}")).to_have_class(LIT)
    expect(table.lamp("hot-roller numbers 6")).not_to_have_class(LIT)
    expect(table.lamp("spot 3: hot-roller progress 3")).to_have_class(LIT)
    expect(table.lamp("spot 3: hot-roller progress 4")).not_to_have_class(LIT)
    expect(table.lamp("spot 3: hot-roller state 1")).to_have_css(
        "--light", re.compile(r"255 12\d 0")
    )

    table.press("34")
    expect(table.ledger).to_contain_text("spot 3 Hot Roller $5.00 wins $50.00 with 3 numbers")
    expect(table.display).to_contain_text("PAY $50.00")
    expect(table.ledger).not_to_contain_text("paid")
    table.page.wait_for_timeout(1000)  # the table ignores D until a payout could have been read
    table.press("D")
    expect(table.ledger).to_contain_text("paid spot 3 Hot Roller $50.00")
    expect(table.ledger).to_contain_text("spot 3 Hot Roller $5.00, felt to player")
    expect(table.ledger).to_contain_text("first die 3")

    table.server.stop()
    assert lammer("audit", "--db", tmp_path / "state" / "audit.db").returncode == 0


def test_an_asia_poker_round_is_settled_from_picked_cards(open_table, tmp_path):
    table = open_table("asia-poker")
    page = table.page
    table.bet("2 asia-poker")
    table.bet("2 asia-bonus")
    table.press("111")
    expect(table.lamp("start 2")).to_have_class(LIT)

    table.pick("2", "9c 9d 9h 4c Kh Kd As")
    expect(page.locator('[data-hand="2"] [data-card]')).to_have_count(7)
    expect(page.locator("#guide")).to_contain_text("Seat 2's cards are in. Now enter the dealer's")
    table.pick("dealer", "6c 6d 3h 2c Qd 5h 9c")
    expect(page.locator("#picker-note")).to_contain_text("Refused")
    page.click('#deck [data-pick="9c"]')
    page.click('#deck [data-pick="Jc"]')
    page.click("#picker-enter")
    table.press("#")

    expect(table.ledger).to_contain_text("spot 2 Asia Poker $25.00 wins $25.00 with 3 of 3 hands")
    expect(table.ledger).to_contain_text(
        "spot 2 Asia Poker Bonus $5.00 wins $25.00 with full house"
    )

    page.set_viewport_size({"width": 800, "height": 480})
    table.flip("Cabinet door", True)
    shut = page.locator("#guide").get_by_role("button", name="Shut the door")
    expect(shut).to_be_visible()
    page.evaluate("scrollTo(0, 0); document.querySelector('.station').scrollTo(0, 0)")
    page.screenshot(path=tmp_path / "door.png")
    expect(shut).to_be_in_viewport(ratio=1)
    shut.click()
    expect(page.get_by_role("switch", name="Cabinet door")).not_to_be_checked()
    expect(shut).to_have_count(0)


def test_a_hand_survives_a_power_cut_and_a_restart_of_the_server(open_table):
    table = open_table()
    table.bet("1 hot-roller")
    table.press("1322")
    expect(table.lamp("hot-roller numbers 4")).to_have_class(LIT)

    table.flip("Power", False)
    expect(table.page.locator(".lit")).to_have_count(0)
    expect(table.link).to_have_text("the host has no link")
    table.flip("Power", True)
    expect(table.lamp("hot-roller numbers 4")).to_have_class(LIT)
    table.bet("2 hot-roller")

    table.server.stop()
    expect(table.page.locator("#notice")).to_contain_text("out of reach")
    table = open_table()

    expect(table.lamp("hot-roller numbers 4")).to_have_class(LIT)
    expect(table.sensor("2 hot-roller")).to_have_attribute("aria-pressed", "true")
    table.press("142361")
    expect(table.ledger).to_contain_text("spot 1 Hot Roller $5.00 wins $25.00 with 2 numbers")
    expect(table.ledger).to_contain_text("spot 2 Hot Roller $5.00 loses with 1 number")


def test_play_by_keyboard_alone_with_the_host_unplugged(open_table):
    table = open_table("crapless")
    keyboard = table.page.keyboard
    table.tab_to("[data-sensor]")
    keyboard.press("ArrowDown")
    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    expect(table.ledger).to_contain_text("bet spot 2 Sharp Shooter $5.00")

    table.tab_to('[data-switch="host"]')
    keyboard.press("Space")
    expect(table.link).to_have_text("the host has no link")
    keyboard.type("66")
    expect(table.lamp("puck 12")).to_have_class(LIT)
    expect(table.ledger).not_to_contain_text("roll 6-6")
    keyboard.press("Space")
    expect(table.ledger).to_contain_text("roll 6-6")

    table.tab_to('[data-switch="key"]')
    keyboard.press("Enter")
    table.tab_to("#console-line")
    keyboard.type("close\nroll 6 6\n")  # with no close, it is the keyed throw over again
    expect(table.lamp("sharp-shooter points 1")).to_have_class(LIT)
    keyboard.type("<b>void</b>\n")
    expect(table.page.locator("#console")).to_contain_text("> <b>void</b>")


def test_the_camera_reads_the_dice_that_the_shaker_threw(open_table):
    table = open_table()
    table.page.click("#shake")

    # Now and then the reader refuses a frame, and the dealer is asked to key the dice.
    expect(table.ledger).to_contain_text(re.compile(r"roll \d-\d|unread"))
    if read := re.search(r"roll (\d)-(\d)", table.ledger.inner_text()):
        lying = re.findall(r"\d", table.page.get_attribute("#dome", "aria-label"))
        assert sorted(read.groups()) == sorted(lying)
    else:
        expect(table.display).to_contain_text("KEY THE DICE SHOWN")


def test_every_page_of_the_menu_opens(open_table):
    server = open_table().server
    paths = [link.get_attribute("href") for link in server.page.locator("nav a").all()]

    assert "/sign/CR-07" in paths
    assert [path for path in paths if not server.page.goto(server.url + path).ok] == []


def test_a_second_panel_takes_its_own_ends_losers(open_table, tmp_path):
    (tmp_path / "two.toml").write_text(TWO_ENDS)
    table = open_table(tmp_path / "two.toml")
    second = table.page.locator("#display-2")
    table.bet("12 hot-roller")
    table.press("34")
    expect(second).to_contain_text("SPOT 12 HR")
    expect(table.display).not_to_contain_text("SPOT")
    table.page.click('#keypad-2 [data-key="D"]', delay=500)
    expect(second).not_to_contain_text("TAKE")
