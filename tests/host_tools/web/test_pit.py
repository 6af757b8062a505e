"""The pit view, its replays and the full-screen sign, without a browser."""

import re
import threading
import time
from functools import partial

import pytest

from firmware.commands import CASH_OUT, CLOCK, FAULT, HOST, KEY, ROLL, SETTLE, TABLE, VOID
from firmware.faults import SENSOR_STUCK
from host_tools.errors import UserError
from host_tools.link.serial_line import SerialLine
from host_tools.sign import postings_of
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore, key_id
from host_tools.web.app import create_app
from host_tools.web.history import History
from host_tools.web.pit_books import Kept
from host_tools.web.sign import winner_of
from host_tools.web.site import Site
from tests.support.asia_rounds import UP_TO_SETTLE, AsiaJournal, hand
from tests.support.credit_play import sync, up_to_the_seven, void
from tests.support.journals import craps_config, new_journal, say
from tests.support.lines import wait_until
from tests.support.linked_tables import wrap_ring
from tests.support.tables import ASIA
from tests.support.unsigned_journal import HR, SEVEN, TWO_NUMBERS, UnsignedJournal
from tests.support.web_clients import staff_member, visitor

pytest_plugins = ["tests.support.link_fixtures"]


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "audit.db", KeyStore(), tmp_path / "web")
    yield site
    site.close()


def text_of(response):
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


def text_with(client, path, *wanted):
    deadline = time.monotonic() + 60
    while not all(each in (text := text_of(client.get(path))) for each in wanted):
        assert time.monotonic() < deadline, text
        time.sleep(0.05)
    return text


def winning_table(database, name, seed, tamper=None):
    maker = new_journal(database, seed, table=name)
    maker.submit(CLOCK, *divmod(int(time.time()), 86_400), source=HOST)
    up_to_the_seven(maker)
    maker.submit(ROLL, 3, 4, tamper=tamper)
    return maker


def test_tables_that_are_only_in_the_database(site):
    with Database(site.database) as database:
        indebted = winning_table(database, "A 1", 1)
        indebted.submit(CASH_OUT, 1)
        void(indebted)
        indebted.submit(FAULT, SENSOR_STUCK, 1, source=TABLE)
        sync(indebted)
        sync(winning_table(database, "B<i>", 2, lambda _, out: out.returned.__setitem__(0, 3100)))
    staff = staff_member(create_app(site))
    first, second = text_with(staff, "/pit", "Gaming day", "Audited").split("B&lt;i&gt;")
    for words in ("A 1 Not connected", "1, staking $5.00", "Spot 1 owes $30.00", "F13", "Passed"):
        assert words in first
    assert "hold -$26.00" in second
    assert "3 findings" in second
    assert "returns $31.00" in second

    hands = staff.get(re.search(r'href="(/pit/hands[^"]*)', staff.get("/pit").text)[1])
    replay = re.search(r'href="(/pit/replay[^"]*)', hands.text)[1].replace("&amp;", "&")
    assert "seven-out, VOIDED by record" in text_of(staff.get(replay))
    assert "has no hand 19" in text_of(staff.get(replay + "9"))
    assert "not the number of a hand" in text_of(staff.get(replay + "x"))
    assert "has no table" in text_of(staff.get("/pit/hands?table=C"))


@pytest.mark.parametrize("path", ["/pit", "/pit/hands?table=A", "/pit/replay?journal=0&hand=1"])
def test_the_pit_needs_a_login(site, path):
    assert visitor(create_app(site)).get(path).headers["location"].startswith("/login")


def test_a_bad_time_zone_is_named_on_the_page(site, monkeypatch):
    monkeypatch.setenv("LAMMER_TIMEZONE", "Atlantis")
    text_with(staff_member(create_app(site)), "/pit", "No figures: There is no time zone")


def test_slow_work_holds_up_no_page_and_a_failure_replaces_its_result():
    go, runs = threading.Semaphore(0), []

    def work():
        runs.append(go.acquire(timeout=60))
        if len(runs) > 1:
            raise UserError("the disk is gone")
        return "pass"

    def result_after(earlier):
        go.release()
        return wait_until(lambda: (result := kept.latest()) is not earlier and result)

    kept = Kept(work, 0)
    assert [kept.latest(), kept.latest()] == [None, None]
    first = result_after(None)
    assert (first.value, len(runs)) == ("pass", 1)
    second = result_after(first)
    assert (second.value, second.error) == (None, "the disk is gone")


def test_a_voided_win_leaves_the_winners():
    journal, history, config = UnsignedJournal(), History(), craps_config()
    journal.bet(1, HR)
    journal.roll(SEVEN)
    for spot in (3, 2):
        journal.bet(spot, HR)
        journal.roll(*TWO_NUMBERS, SEVEN)
    journal.void()
    for number, raw in journal.raws.items():
        history.add(number, raw, config)
    winners = [winner_of(win, postings_of(config)) for win in history.wins()]
    assert winners == [(3, "Hot Roller", "2 numbers", "$25")]
    assert history.rolls()[-2:] == [[2, 3], [1, 4]]


def test_the_sign_needs_no_login_and_shows_no_credits(site, plug_in):
    _, relay = plug_in(ASIA)
    table = site.add_table(relay.path, partial(SerialLine, relay.path))
    app = create_app(site)
    player = visitor(app)
    text_with(player, "/sign/AP-01", "Place your bets")
    # A worker takes no orders until it has caught up.
    wait_until(lambda: not table.worker.command("buy-in 2 777").exception(60))
    assert table.worker.command("close").result(60) is None

    text = text_with(player, "/sign/AP-01", "No more bets", "5000 to 1", "Maximum win: $50,000")
    assert not re.search(r"777|\bfor\b", text)
    text_with(staff_member(app), "/pit", "AP-01 Connected", "Credits $777.00", "% full")
    assert player.get("/sign/AP-02").status_code == 404


def test_a_gap_shows_with_its_range_and_the_table_keeps_its_name(
    site, installed, simulate, plug_in
):
    table, _ = wrap_ring(simulate, simulate(folder=installed()))
    table.close()
    _, relay = plug_in(folder=table.folder)
    site.add_table(relay.path, partial(SerialLine, relay.path))
    text = text_with(staff_member(create_app(site)), "/pit", "CR-07 Connected", "are missing")
    with Database(site.database) as database:
        first_held, _ = next(database.records(1))
    assert f"Records 1 to {first_held - 1} are missing" in text


def replay_of(staff, maker):
    maker.sync()
    return text_of(staff.get(f"/pit/replay?journal={key_id(maker.key)}&hand=1"))


def test_a_replay_has_titles_and_calls_nothing_paid_until_it_is(site):
    staff = staff_member(create_app(site))
    with Database(site.database) as database:
        maker = new_journal(database)
        win = ["roll 1 3", "roll 2 2", "roll 1 4", "roll 2 3", "roll 1 4", "roll 3 3", "roll 3 4"]
        assert all(say(maker, line) for line in ["bet 1 hot-roller 5", *win])
        void(maker)
        assert say(maker, "roll 3 4")
        text = replay_of(staff, maker)
        for words in (
            "spot 1 Hot Roller $5.00 wins $25.00 with 2 numbers (voided)",
            "voided: spot 1 Hot Roller, its win of $25.00 is taken back",
            "$30.00 awarded",
            "UNPAID",
        ):
            assert words in text
        assert not re.search("hot-roller|refund|reversal|handed over|returned", text)
        assert "UNPAID" in text_of(staff.get("/pit/hands?table=CR-07"))

        assert say(maker, "paid 1 hot-roller")
        text = replay_of(staff, maker)
    assert "$30.00 returned" in text and "UNPAID" not in text
    assert "UNPAID" not in text_of(staff.get("/pit/hands?table=CR-07"))


def test_an_asia_replay_shows_both_sides_hands_and_why_each_wager_paid(site):
    with Database(site.database) as database:
        journal = AsiaJournal(database)
        journal.enter(*UP_TO_SETTLE, (SETTLE,), (KEY, 1), (VOID,))
        journal.enter(hand(0, "Ts Th Tc 3d / Qs Qc / Ad"), (SETTLE,))
        text = replay_of(staff_member(create_app(site)), journal)
    voided, standing = text.split("Seat 1 against the dealer")[1:]
    assert voided.startswith(" (voided)") and "Ts Th 6c 3d pair" in voided and "3 of 3" in voided
    for words in (
        "High 8s 8h 8d 8c four of a kind Ts Th Tc 3d three of a kind Seat 1",
        "Medium As Ah pair Qs Qc pair Seat 1",
        "Low Jk high card Ad high card Dealer (copy)",
        "won 2 of 3 hands",
        "$50,000.00 at 5000 to 1, the maximum win",
        "declared a loss",
    ):
        assert words in standing
    assert "asia-" not in text
