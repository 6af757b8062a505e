"""The closing sheet on paper, and the pit's alerts and exceptions."""

import re
import time

from playwright.sync_api import expect

from firmware import commands
from host_tools.store.database import Database
from tests.support.cli import lammer_here
from tests.support.credit_play import up_to_the_seven
from tests.support.journals import alter, new_journal
from tests.support.office import RandomShift
from tests.support.shifts import STAFFED
from tests.support.tables import table_file


def test_a_busy_shifts_sheet_is_one_page(new_page, tmp_path):
    path, sheet = tmp_path / "audit.db", tmp_path / "sheet.html"
    with Database(path, create=True) as database:
        table = RandomShift(database, table_file(tmp_path, STAFFED).config(), seed=1)
        table.play(4000)
        table.close()
        last = table.maker.journal.number
    alter(path, f"DELETE FROM records WHERE number = {last}")  # so that it has its warnings too
    assert not lammer_here("report", "--db", path, "--closing-sheet", sheet).returncode
    page = new_page()
    page.goto(sheet.as_uri())
    for words in ("INCOMPLETE", "5 others", "largest are below", "Pit manager"):
        expect(page.locator("body")).to_contain_text(words)
    for paper in ("A4", "Letter"):
        pdf = page.pdf(path=tmp_path / f"{paper}.pdf", format=paper)
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


def test_the_pit_alerts_and_lists_the_exceptions(serve, tmp_path):
    with Database(tmp_path / "audit.db", create=True) as database:
        limits = {"win_over": 1000, "tax_win": 60_000, "tax_odds": 300}
        maker = new_journal(database, staff={"required": False}, supervisor=limits)
        maker.submit(commands.CLOCK, *divmod(int(time.time()), 86_400), source=commands.HOST)
        for staff, role in [(11, commands.DEALER), (91, commands.SUPERVISOR)]:
            assert maker.submit(commands.STAFF, staff, role, source=commands.HOST)
        for command in [(commands.SIGN_IN, 11), (commands.KEY, 1), (commands.APPROVE, 91)]:
            assert maker.submit(*command)
        up_to_the_seven(maker)
        for command in [(commands.ROLL, 3, 4), (commands.VOID,)] * 3 + [(commands.ROLL, 3, 4)]:
            assert maker.submit(*command)
        assert maker.submit(commands.DOOR, 1, source=commands.TABLE)
        maker.sync(credits=maker.ledger.credits.balances())
        server = serve("serve", tmp_path / "no-port", "--db", database.path)
        pit = server.page
        pit.goto(f"{server.url}/pit")
        card = pit.get_by_role("article", name=maker.ledger.config["table"])
        alerts = (
            "held win: spot 1 Hot Roller $25.00",
            "The door was last seen open",
            "A run of voids",
        )
        for words in (*alerts, re.compile(r"Dealer\s+11")):
            expect(card).to_contain_text(words)
        listed = pit.get_by_role("region", name="Exceptions").locator("tbody tr")
        expect(listed).to_have_count(8)
        expect(listed.nth(2)).to_contain_text(re.compile(r"11\s*91\s*roll voided \(record"))
        expect(listed.nth(2)).to_contain_text(
            "$25.00 of wins taken back; results undone on $5.00 of stakes"
        )
        pit.screenshot(path=tmp_path / "pit.png", full_page=True)

        assert maker.submit(commands.DOOR, 0) and maker.submit(commands.CASH_OUT, 1)
        maker.sync(credits=maker.ledger.credits.balances())
        expect(listed.nth(1)).to_contain_text(re.compile(r"11\s*91\s*held win.*, released"))
        for words in alerts[:2]:
            expect(card).not_to_contain_text(words)
