"""Two tables with one name, on one server."""

import re
from contextlib import closing
from functools import partial

import pytest

from host_tools.link.serial_line import SerialLine
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore, key_id
from host_tools.web.app import create_app
from host_tools.web.site import Site
from tests.host_tools.report.test_namesakes import FIRST, SECOND, an_hour
from tests.host_tools.web.test_pit import text_of, text_with
from tests.support.tables import ASIA, CRAPS
from tests.support.web_clients import page, staff_member, visitor

pytest_plugins = ["tests.support.link_fixtures"]


@pytest.fixture
def site(tmp_path):
    with closing(Site(tmp_path / "audit.db", KeyStore(), tmp_path / "web")) as site:
        yield site


def attach(site, plug_in, text, folder):
    table, relay = plug_in(text, folder)
    site.add_table(relay.path, partial(SerialLine, relay.path))
    return key_id(table.folder.key())


def test_each_page_shows_its_own_table_and_a_sign_never_guesses(site, plug_in):
    craps = attach(site, plug_in, CRAPS, "one")
    asia = attach(site, plug_in, ASIA.replace("AP-01", "CR-07"), "two")
    app = create_app(site)
    player, staff = visitor(app), staff_member(app)
    text_with(player, f"/sign/{craps}", "Hot Roller", "Place your bets")
    text_with(player, f"/sign/{asia}", "5000 to 1", "Place your bets")
    refused = player.get("/sign/CR-07")
    assert refused.status_code == 409
    assert craps in refused.text and asia in refused.text and "to 1" not in refused.text

    with page(staff, "/dealer/socket?table=1") as dealer:
        dealer.until(lambda state: state.get("spots") and state["name"] == f"CR-07 ({asia[:8]})")
        order = {"action": "buy-in", "spot": 1, "dollars": "77"}
        assert dealer.ask(**order, key_id=craps)["refused"]
        assert dealer.ask(**order, key_id=asia)["record"]["amount"] == 7700
    assert f"CR-07 ({craps[:8]})" in text_of(staff.get("/dealer?table=1"))

    text_with(staff, "/pit", "Gaming day", "Audited", "$77.00")
    cards = re.findall(r"(?s)<article.*?</article>", staff.get("/pit").text)
    by_key = {re.search(r'href="/sign/(\w+)', card)[1]: card for card in cards}
    assert len(cards) == 2
    assert "$77.00" in by_key[asia] and "$77.00" not in by_key[craps]


def test_a_name_never_stands_for_a_key(site, plug_in):
    """A terminal's orders go by the key's ID, and a table may be named like one."""
    name = "0123456789abcdef"
    attach(site, plug_in, CRAPS.replace("CR-07", name), "one")
    text_with(visitor(create_app(site)), f"/sign/{name}", "Place your bets")
    assert site.table(name) is None


@pytest.mark.parametrize(("start", "titles"), [("12:30", [FIRST, SECOND]), ("14:00", ["CR-07"])])
def test_the_pit_has_a_card_for_each_table_in_the_database(site, start, titles):
    with Database(site.database) as database:
        for journal in (an_hour("12:00", 500), an_hour(start, 700)):
            journal.store(database)
    staff = staff_member(create_app(site))
    text_with(staff, "/pit", "Gaming day", "Audited")
    pit = staff.get("/pit").text
    assert [each for each in re.findall(r"<h2>(.*?)</h2>", pit) if "CR-07" in each] == titles
    hands = staff.get(re.findall(r'href="(/pit/hands[^"]*)', pit)[-1].replace("&amp;", "&")).text
    assert "$7.00" in hands
    assert ("$5.00" in hands) == (len(titles) == 1)
