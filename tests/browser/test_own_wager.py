"""A wager that only its table file describes, on every page, with the firmware behind them."""

from playwright.sync_api import expect

from tests.browser.test_terminal import TABLET, Floor
from tests.browser.test_virtual_table import LIT, Table
from tests.support.cli import lammer

TITLE = "<i>Déjà</i> vu"
# Its name is also the class of a part of the sign.
TABLE = f"""
table = "CR-09"
game = "craps"
spots = 4

[wagers.winners]
title = "{TITLE}"
opens = "any-roll"
ends = "seven"
min = 5
max = 25
max_win = 150
markers = {{ pair = ["2 x2"], trio = ["2 x3"], boxcars = ["6-6 x2"] }}
pays = {{ trio = "90 to 1", pair = "20 to 1", boxcars = "20 to 1" }}
"""


def test_an_own_wager_is_bet_lit_and_paid(serve, new_page, tmp_path):
    (tmp_path / "own.toml").write_text(TABLE, encoding="utf-8")
    server = serve("sim", tmp_path / "own.toml", "--state", tmp_path / "state")
    floor = Floor(None, server, new_page(viewport=TABLET, has_touch=True))
    server.page.goto(f"{server.url}/table")
    table, sign, card = Table(server), new_page(), floor.wager(TITLE)
    sign.goto(f"{server.url}/sign/CR-09")
    expect(table.page.locator("#felt .title")).to_have_text(TITLE.upper())
    expect(table.page.locator("#felt")).to_contain_text("Max win $150")

    table.bet("1 winners")
    floor.chip("$5").tap()
    floor.position(TITLE).tap()
    expect(floor.credits).to_have_text("$95.00")
    table.press("116611")
    expect(table.lamp("winners markers pair")).to_have_class(LIT)
    expect(table.page.locator('.lit[data-lamp^="winners markers"]')).to_have_count(1)
    expect(table.page.locator('.lit[data-lamp^="winners places"]')).to_have_count(3)
    expect(table.page.locator('[data-lamp^="winners places"]')).to_have_count(5)

    expect(sign.locator("[data-wager] h2").first).to_have_text(TITLE)
    expect(sign.locator(".wagers .lit")).to_have_text("2 rolled twice lit")
    expect(sign.locator(".wagers")).not_to_contain_text("boxcars")
    expect(sign.locator(".places li")).to_have_text(
        ["2 rolled 2 of 3 times", "Dice 6-6 rolled 1 of 2 times"]
    )
    expect(sign.locator(".reached")).to_contain_text("2 rolled twice; or dice 6-6 rolled twice")
    expect(sign.locator(".reached .spots")).to_have_text("Spots 1, 3")
    sign.screenshot(path=tmp_path / "sign.png")
    expect(card.locator(".level")).to_have_text("2 rolled twice")
    expect(card.locator('[aria-current="true"]')).to_contain_text("20 to 1")
    expect(card.locator(".pips i")).to_have_count(0)

    table.press("34")
    expect(table.ledger).to_contain_text(f"spot 1 {TITLE} $5.00 wins $100.00 with pair")
    expect(table.display).to_contain_text("PAY $100.00")
    expect(sign.locator(".winners li").last).to_contain_text(f"$100 {TITLE}, 2 rolled twice")
    expect(card.locator(".last")).to_have_text(
        "Last bet: paid $100.00 win + $5.00 stake for 2 rolled twice"
    )
    expect(floor.credits).to_have_text("$200.00")

    server.page.goto(f"{server.url}/pit")
    server.page.get_by_role("link", name="Hands and replays").click()
    server.page.get_by_role("link", name="Hand 1").click()
    expect(server.page.get_by_role("table")).to_contain_text("wins $100.00 with pair")
    expect(server.page.get_by_role("table")).not_to_contain_text("level")
    server.stop()
    assert lammer("audit", "--db", tmp_path / "state" / "audit.db").returncode == 0
