"""The sign, the pit and the printed pages at every size, with the least and the most."""

import re
import time
from contextlib import closing
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from benchmarks.journal_maker import JournalMaker
from firmware import commands
from firmware.faults import DICE_HEAD_SILENT
from host_tools.sign import postings_of
from host_tools.sign.as_html import sign_as_html
from host_tools.simulator.script import ScriptPlayer
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore, key_id
from tests.browser.legible import SIZES, assert_accessible, assert_legible
from tests.support import extreme_tables as extreme
from tests.support.asia_rounds import DEALERS, EIGHTS
from tests.support.cli import lammer_here
from tests.support.journals import say
from tests.support.lines import Pty, Relay
from tests.support.tables import table_file

SIGN_PIXELS = {360: 14, 800: 14, 1024: 18, 1920: 28}  # the smallest text, by the screen's width
RICHEST, BY_NAME = extreme.wager_name(1), extreme.wager_name(2)
CRAPS_PLAY = [
    *(f"bet {spot} {RICHEST} {extreme.LARGEST_STAKE}" for spot in range(1, 9)),
    f"bet 1 {BY_NAME} 1073.74",
    *("roll 2 2", "roll 2 3"),
]
ASIA_PLAY = [
    *(f"bet 1 asia-poker {extreme.LARGEST_STAKE}", "bet 1 asia-bonus 2147", "shake 1 2 3"),
    *(f"hand 1 {EIGHTS}", f"hand dealer {DEALERS}", "settle"),
]
_NEEDS = [f'"{a}-{b} x2"' for a in range(1, 7) for b in range(a, 7) if a + b != 7]
_ALIKE = [f'm{n} = ["4 x{n}", "5"]' for n in range(1, 30)]
LONGEST_LINES = f"""
table = "{extreme.NAME}"
game = "crapless"
spots = 2
[wagers.long]
title = "{"W" * 40}"
opens = "any-roll"
ends = "seven"
min = 1
max = 5
markers = {{ every = [{", ".join(_NEEDS)}], {", ".join(_ALIKE)} }}
pays = {{ every = "999999 to 1", {", ".join(f'm{n} = "5 to 1"' for n in range(1, 30))} }}
"""
_PARTS = """panels => panels.map(
    each => [each.dataset.wager ?? "", each.lastChild.textContent.startsWith("Continues")])"""
QUICK = ("smallest", "most-wagers", "largest-asia")
SIGNS = {
    "smallest": (extreme.SMALLEST, ["bet 1 hot-roller 5", "roll 1 3", "roll 2 2"]),
    "most-wagers": (extreme.MOST_WAGERS, [*CRAPS_PLAY, *["roll 6 6"] * 8]),
    "most-spots": (
        extreme.MOST_SPOTS,
        [f"bet {spot} hot-roller 5" for spot in range(1, 17)]
        + ["roll 1 3", "roll 2 2", "roll 1 4", "roll 2 3"],
    ),
    "most-markers": (extreme.MOST_MARKERS, [f"bet 1 {RICHEST} 5", "roll 2 2"]),
    "largest-asia": (extreme.LARGEST_ASIA, ASIA_PLAY),
    "longest-lines": (LONGEST_LINES, ["bet 1 long 5", "roll 2 2", "roll 1 4"]),
}


def check_at_every_size(page):
    for size in SIZES:
        page.set_viewport_size(size)
        assert_legible(page)
        if size in (SIZES[0], SIZES[-1]):  # one of each layout
            assert_accessible(page)


def pages_of(sign):
    """Turns through them all, by the sign's own clock."""
    seen = set()
    while (number := sign.locator("#page").inner_text()) not in seen:
        seen.add(number)
        yield number
        sign.clock.fast_forward(8000)
    assert seen in ({""}, {f"Page {each + 1} of {len(seen)}" for each in range(len(seen))})


@pytest.mark.parametrize(
    "name",
    [name if name in QUICK else pytest.param(name, marks=pytest.mark.full) for name in SIGNS],
)
def test_the_sign_turns_pages_and_leaves_nothing_out(name, simulate, serve, new_page, tmp_path):
    text, play = SIGNS[name]
    text += '\n[hardware]\nlink = "uart"\n'
    table = simulate(text)
    with Database(tmp_path / "audit.db", create=True) as database:
        player = ScriptPlayer(table, database)
        events = [each for line in play for each in player.play(line)]
    assert [each for each in events if each["type"] == "refused"] == []
    table.power_off()
    table = simulate(text, folder=table.folder, real_time=True)
    KeyStore().add(table.folder.key())
    with closing(Relay(Pty(), table._process.uart)) as relay:
        server = serve("serve", relay.path, "--db", tmp_path / "audit.db")
        sign = new_page()
        sign.clock.install()
        sign.goto(f"{server.url}/sign/{table.table.table}")
        expect(sign.locator(".call")).to_have_text(re.compile("Place your bets|Game in progress"))
        # The table stands still from here, and so does the sign's clock.
        sign.route("**/sign/*", lambda route: None)
        sign.evaluate("AbortSignal.timeout = () => undefined")
        sign.clock.pause_at(sign.evaluate("Date.now()") / 1000 + 60)
        for size in SIZES:
            sign.set_viewport_size(size)
            # This waits for a frame, and so for the new layout.
            sign.screenshot(path=tmp_path / f"sign-{size['width']}.png")
            shown = ""
            for _ in pages_of(sign):
                smallest = 12 if name == "longest-lines" else SIGN_PIXELS[size["width"]]
                assert_legible(sign, smallest, scrolls=False)
                in_sight = " ".join(sign.locator("#live").inner_text().split())
                assert re.search("(?i)point.*last rolls|first cards", in_sight)
                shown += in_sight
            parts = sign.locator(".wagers .panel").evaluate_all(_PARTS)
            for (title, goes_on), (following, _) in pairwise([*parts, (None, False)]):
                assert goes_on == (title == following)
            assert ("Latest winners" in shown) == any(each.get("returned") for each in events)
            for posting in postings_of(table.table.config()):
                for words in (posting.title, *(each.words for each in posting.legend)):
                    assert words in shown
                for pay in posting.pays:
                    apart = [each.words for each in posting.markers if each.name in pay.markers]
                    assert pay.odds in shown
                    assert pay.words in shown or (apart and all(each in shown for each in apart))
                    assert not any(marker in shown for marker in pay.markers)
        sign.clock.resume()
        assert_accessible(sign)


@pytest.fixture
def floor(tmp_path):
    """Two tables' shifts, with the largest amounts, a void, an open door and a fault."""
    journals = []
    with Database(tmp_path / "audit.db", create=True) as database:
        for seed, (text, play) in enumerate(
            [(extreme.MOST_WAGERS, CRAPS_PLAY), (extreme.LARGEST_ASIA, ASIA_PLAY)]
        ):
            config = table_file(tmp_path, text + "\n[supervisor]\nwin_over = 50\n").config()
            maker = JournalMaker(database, KeyStore(), config, seed)
            today, second = divmod(int(time.time()), 86_400)
            maker.submit(commands.CLOCK, today, second, source=commands.HOST)
            opening = [
                "sim key on",
                "close-table",
                "open-table",
                f"buy-in 2 {extreme.LARGEST_BUY_IN}",
            ]
            for line in [*opening, *play, "void", play[-1], "hand-pay 1 1000000 dispute"]:
                assert say(maker, line), line
            maker.submit(commands.DOOR, 1, source=commands.TABLE)
            maker.submit(commands.FAULT, DICE_HEAD_SILENT, 1, source=commands.TABLE)
            maker.sync(credits=maker.ledger.credits.balances())
            journals.append(key_id(maker.key))
    return tmp_path / "audit.db", journals


def test_the_pit_and_its_replays_can_be_read(floor, serve, tmp_path):
    database, journals = floor
    server = serve("serve", tmp_path / "no-port", "--db", database)
    pit = server.page
    pit.goto(f"{server.url}/pit")
    expect(pit.get_by_text("Passed")).to_have_count(2)
    expect(pit.get_by_text("Stands", exact=True)).to_have_count(5)
    pit.route("**/pit", lambda route: None)  # so that no refresh falls inside a check
    check_at_every_size(pit)
    pit.goto(f"{server.url}/pit/hands?table={extreme.NAME}")
    check_at_every_size(pit)
    for journal in journals:
        pit.goto(f"{server.url}/pit/replay?journal={journal}&hand=1")
        expect(pit.locator(".step-void")).to_have_count(1)
        check_at_every_size(pit)


def test_the_printed_pages_can_be_read(floor, new_page, tmp_path):
    database, journals = floor
    report, sheet = tmp_path / "report.html", tmp_path / "sheet.html"
    assert not lammer_here("report", "--db", database, "--html", report).returncode
    options = "--journal", journals[0], "--shift", "2", "--closing-sheet", sheet
    assert not lammer_here("report", "--db", database, *options).returncode
    files = [report, sheet]
    for name in ("smallest", "most-wagers", "largest-asia", "longest-lines"):
        files.append(tmp_path / f"{name}.html")
        config = table_file(tmp_path, SIGNS[name][0]).config()
        files[-1].write_text(sign_as_html(config), encoding="utf-8")
    page = new_page()
    for file in files:
        page.goto(file.as_uri())
        check_at_every_size(page)
        # No colour of its own, after the tokens.
        assert not re.search(r"#(?!fff\b)[0-9a-f]{3,6}\b", file.read_text().partition("}")[2])
    page.goto(sheet.as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1
