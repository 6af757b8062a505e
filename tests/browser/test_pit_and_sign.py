"""The pit view and the full-screen sign in Chromium, with the firmware behind them."""

from contextlib import closing

from playwright.sync_api import expect

from host_tools.store.keys import KeyStore
from tests.browser.legible import SIZES, assert_legible
from tests.support.lines import Pty, Relay
from tests.support.linked_tables import UART
from tests.support.people import HR, throw


def test_a_hand_shows_on_the_sign_and_in_the_pit(simulate, serve, new_page, tmp_path):
    table = simulate(UART, real_time=True)
    KeyStore().add(table.folder.key())
    with closing(Relay(Pty(), table._process.uart)) as relay:
        server = serve("serve", relay.path, "--db", tmp_path / "audit.db")
        pit, sign = server.page, new_page()
        name = table.table.table
        sign.goto(f"{server.url}/sign/{name}")
        pit.goto(f"{server.url}/pit")
        card = pit.get_by_role("article", name=name)
        expect(sign.locator(".call")).to_have_text("Place your bets")

        table.set_sensor(3, HR, True)
        expect(card).to_contain_text("1, staking $5.00")
        card.get_by_role("link", name="Hands and replays").focus()
        throw(table, "13", "22", "14", "23", "14")
        expect(sign.locator('[data-wager="hot-roller"] .reached')).to_contain_text("Spot 3")
        expect(sign.locator(".numbers .lit")).to_have_text(["4 lit", "5 lit"])
        throw(table, "34")
        expect(sign.locator(".winners li")).to_have_text("Spot 3 $25 Hot Roller, 2 numbers")
        expect(sign.locator("#rolls li").first).to_have_attribute("aria-label", "3 and 4")
        expect(card).to_contain_text("-$25.00")
        expect(card).to_contain_text("Passed")

        table.turn_key(True)
        table.press("9#")
        expect(sign.locator("#rolls h2")).to_contain_text("A roll was voided")
        expect(sign.locator(".winners")).to_have_count(0)
        table.turn_key(False)
        throw(table, "34")
        expect(sign.locator("#rolls h2")).to_have_text("Last rolls")

        expect(card.locator(".badge.good")).to_have_text("Connected")
        table.set_door(True)
        for size in SIZES[:2]:
            pit.set_viewport_size(size)
            expect(card.locator("header + .alerts li").first).to_have_text("The door is open.")
            expect(card.get_by_text("The door is open.")).to_be_in_viewport(ratio=1)
            pit.screenshot(path=tmp_path / f"door-{size['width']}.png")
        expect(card.locator(".badge.good")).to_have_count(0)

        table.power_off()
        expect(sign.locator(".call")).to_have_text("The table is out of reach")
        expect(sign.locator(".lit, .winners")).to_have_count(0)
        expect(card).to_contain_text("Out of reach")

        pit.keyboard.press("Enter")  # the focus has outlived every refresh
        pit.get_by_role("link", name="Hand 1").press("Enter")
        expect(pit.get_by_role("table")).to_contain_text("spot 3 Hot Roller $5.00 wins $25.00")

        server.stop()
        expect(sign.get_by_role("alert")).to_contain_text("lost its server")
        expect(sign.locator(".limits").first).to_be_hidden()  # they may have been switched
        for size in SIZES:
            sign.set_viewport_size(size)
            sign.screenshot(path=tmp_path / f"lost-{size['width']}.png")
            assert_legible(sign, scrolls=False)
