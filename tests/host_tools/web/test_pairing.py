"""A pairing code, from the dealer's socket to the terminal's form."""

import re
from contextlib import closing
from functools import partial

import pytest

from host_tools.link.serial_line import SerialLine
from host_tools.store.keys import KeyStore
from host_tools.web.app import create_app
from host_tools.web.logins import Login, Logins, Password
from host_tools.web.site import Site
from tests.support.web_clients import page, staff_member, visitor

pytest_plugins = ["tests.support.link_fixtures"]

PASSWORD = "a long enough password"


@pytest.fixture
def app(plug_in, tmp_path):
    _, relay = plug_in()
    with closing(Site(tmp_path / "a.db", KeyStore(), tmp_path / "web")) as site:
        site.add_table(relay.path, partial(SerialLine, relay.path))
        yield create_app(site)


def code_from(client, spot=1):
    with page(client, "/dealer/socket") as dealer:
        key_id = dealer.until(lambda state: "spots" in state)["key_id"]
        answer = dealer.ask(action="pair", key_id=key_id, spot=spot)
        assert dealer.state["spots"][spot - 1]["offer"] == answer["offer"]
        return answer["code"]


def pairs(client, code, **more):
    client.post("/terminal", data={"code": code, **more})
    return "Pair this terminal" not in client.get("/terminal").text


def test_a_code_ends_with_the_session_of_whoever_made_it(app, tmp_path):
    login = Login(role="dealer", password=Password.of(PASSWORD))

    def keep(**named):
        Logins(named=named).save(tmp_path / "web")

    def log_in(client):
        assert client.post("/login", data={"name": "day", "password": PASSWORD}).status_code == 303

    endings = {
        "logout": lambda client: client.post("/logout"),
        "another login on that browser": log_in,
        "password": lambda _: keep(day=Login(role="dealer", password=Password.of("x" * 12))),
        "removal": lambda _: keep(),
    }
    shared = staff_member(app)
    anothers = code_from(shared, spot=2)
    for ending, end in endings.items():
        keep(day=login)
        log_in(client := visitor(app))
        code = code_from(client)
        end(client)
        assert not pairs(visitor(app), code), ending
    assert pairs(visitor(app), anothers)

    code = code_from(shared)
    shared.post("/password", data={"new": PASSWORD, "again": PASSWORD})
    assert "wrong, used or too old" in visitor(app).post("/terminal", data={"code": code}).text


def test_a_form_that_is_sent_twice_pairs_its_own_screen_and_no_other(app):
    code, terminal = code_from(staff_member(app)), visitor(app)
    screen = re.search(r'name="screen" value="(.+?)"', terminal.get("/terminal").text)[1]
    assert pairs(terminal, code, screen=screen)
    assert terminal.post("/terminal", data={"code": code}).status_code == 303
    terminal.cookies.clear()  # as when a second tap cancels the first one's answer
    assert pairs(terminal, code, screen=screen)
    assert not pairs(visitor(app), code, screen="another")
    assert not pairs(visitor(app), code)

    app.state.pairings.revoke(app.state.pairings.place_of(*terminal.cookies.values()))
    assert not pairs(terminal, code, screen=screen)
