import json
import socket
import time

import pytest
from fastapi import WebSocketDisconnect

from host_tools.errors import UserError
from host_tools.store.keys import KeyStore
from host_tools.web.app import create_app, run_server
from host_tools.web.limits import Allowance
from host_tools.web.pairings import CODE_SECONDS, Pairings, Place
from host_tools.web.site import Site
from host_tools.web.staff import SESSION_SECONDS
from tests.support.web_clients import echo, open_socket, staff_member, visitor

PASSWORD = "a long café password"
PLACE = Place(key_id="0" * 16, spot=3)


@pytest.fixture
def start(tmp_path):
    return lambda: create_app(Site(tmp_path / "audit.db", KeyStore(), tmp_path / "web"), [echo])


def closing_code(client, path, *texts, **options):
    with pytest.raises(WebSocketDisconnect) as closed, open_socket(client, path, **options) as end:
        for text in texts:
            end.send_text(text)
        for _ in range(max(1, len(texts))):
            end.receive_json()
    return closed.value.code


def skip_ahead(monkeypatch, seconds):
    later = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: later)


def test_the_staffs_pages_and_sockets_need_a_login(start):
    client = visitor(start())
    for path in ("/dealer", "/pit", "/password"):
        assert client.get(path).headers["location"].startswith("/login")
    assert client.post("/password", data={"new": PASSWORD, "again": PASSWORD}).status_code == 303
    assert client.post("/login", data={"password": PASSWORD}).status_code == 403
    assert closing_code(client, "/dealer/socket") == 4401
    assert closing_code(client, "/terminal/socket") == 4401


def test_the_first_link_works_once(start):
    app = start()
    link = app.state.staff.first_link
    assert visitor(app).get("/login?link=wröng").status_code == 403
    assert staff_member(app).get("/password").status_code == 200
    assert visitor(app).get("/login", params={"link": link}).status_code == 403


def test_a_password_is_kept_as_a_hash_and_outlives_a_restart(start, tmp_path):
    client = staff_member(start())
    assert "at least 12" in client.post("/password", data={"new": "x", "again": "x"}).text
    assert "differ" in client.post("/password", data={"new": PASSWORD, "again": "x"}).text
    assert client.post("/password", data={"new": PASSWORD, "again": PASSWORD}).status_code == 303
    kept = tmp_path / "web" / "staff.json"
    assert "long" not in kept.read_text() and kept.stat().st_mode & 0o077 == 0

    app = start()
    assert app.state.staff.first_link is None
    client = visitor(app)
    answer = client.post("/login?next=//localhost:9/", data={"password": PASSWORD})
    assert answer.headers["location"] == "/"
    assert "HttpOnly" in answer.headers["set-cookie"] and "strict" in answer.headers["set-cookie"]
    assert "not the password" in client.post("/password", data={"new": "n" * 12}).text


@pytest.mark.parametrize("path", ["/login", "/terminal"])
def test_guesses_are_limited(start, path):
    client = visitor(start())
    pages = [client.post(path, data={"password": "x", "code": "1"}).text for _ in range(6)]
    assert ["Too many tries" in each for each in pages] == [False] * 5 + [True]


def test_a_session_ends_at_logout_even_for_an_open_socket(start):
    client = staff_member(start())
    with open_socket(client, "/echo") as end:
        end.send_json({"a": 1})
        assert end.receive_json() == {"a": 1}
        client.post("/logout")
        end.send_json({"a": 2})
        with pytest.raises(WebSocketDisconnect):
            end.receive_json()


def test_a_session_lapses(start, monkeypatch):
    staff = start().state.staff
    token = staff.begin_session(staff.use_link(staff.first_link))
    assert staff.session(token)
    skip_ahead(monkeypatch, SESSION_SECONDS + 1)
    assert not staff.session(token)


def test_other_names_and_origins_are_refused(start):
    client = staff_member(start())
    assert "default-src 'self'" in client.get("/login").headers["content-security-policy"]
    for host, status in (("other.invalid", 403), ("[", 403), ("[::1]:80", 200), ("127.0.0.1", 200)):
        assert client.get("/login", headers={"Host": host}).status_code == status
    for origin in ("http://other.invalid", "http://localhost:81", "null", ""):
        assert client.post("/logout", headers={"Origin": origin}).status_code == 403
        assert closing_code(client, "/echo", "{}", headers={"Origin": origin}) == 1000


def test_messages_are_limited_in_size_shape_and_rate(start):
    client = staff_member(start())
    assert client.post("/login", data={"password": "x" * 3000}).status_code == 413
    assert closing_code(client, "/echo", json.dumps({"a": "x" * 3000})) == 1009
    for text in ("[]", "{", "[" * 2000):
        assert closing_code(client, "/echo", text) == 1003
    assert closing_code(client, "/echo", *["{}"] * 500) == 1008


def test_an_allowance_refills_up_to_its_burst():
    now = 0
    allowance = Allowance(2, 0.5, lambda: now)
    assert [allowance.take() for _ in range(3)] == [True, True, False]
    now = 2
    assert [allowance.take() for _ in range(2)] == [True, False]
    now = 1000
    assert [allowance.take() for _ in range(3)] == [True, True, False]


def test_a_pairing_outlives_a_restart_until_it_is_replaced_or_revoked(tmp_path):
    pairings = Pairings(tmp_path)
    code = pairings.offer(PLACE, lambda: True)
    first = pairings.redeem(f" {code[:4]} {code[4:]}")
    assert pairings.redeem(code) is None
    assert Pairings(tmp_path).place_of(first) == PLACE
    assert first not in (tmp_path / "terminals.json").read_text()
    second = pairings.redeem(pairings.offer(PLACE, lambda: True))
    assert (pairings.place_of(first), pairings.place_of(second)) == (None, PLACE)
    pairings.revoke(PLACE)
    assert Pairings(tmp_path).place_of(second) is None


def test_a_code_lapses(tmp_path, monkeypatch):
    pairings = Pairings(tmp_path)
    code = pairings.offer(PLACE, lambda: True)
    skip_ahead(monkeypatch, CODE_SECONDS + 1)
    assert pairings.redeem(code) is None


def test_a_damaged_file_opens_no_door(start, tmp_path):
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "staff.json").write_text("{")
    with pytest.raises(UserError, match=r"staff\.json is damaged"):
        start()


def test_a_busy_port_and_a_missing_certificate_are_named(start, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(UserError, match="already in use"):
            run_server(start(), "127.0.0.1", port)
        with pytest.raises(UserError, match="not a PEM certificate"):
            run_server(start(), "127.0.0.1", port, tmp_path / "none.pem")
