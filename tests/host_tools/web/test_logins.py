"""Named logins, changed by `lammer logins` under a running server."""

import hashlib
import io
import json

import pytest
from fastapi import APIRouter, Depends, WebSocketDisconnect

from host_tools.store.keys import KeyStore
from host_tools.web.access import require_role
from host_tools.web.app import create_app
from host_tools.web.site import Site
from tests.support.cli import lammer_here
from tests.support.web_clients import echo, open_socket, visitor

PASSWORD = "a long café password"

routes = APIRouter()
routes.add_api_route("/rows", lambda: "rows", dependencies=[Depends(require_role("auditor"))])


@pytest.fixture
def start(tmp_path):
    folder = tmp_path / "audit.db-web"
    return lambda: create_app(Site(tmp_path / "audit.db", KeyStore(), folder), [routes, echo])


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def logins(app, tmp_path, monkeypatch):
    def run(*words, password=PASSWORD, status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(password + "\n"))
        finished = lammer_here("logins", *words, "--db", tmp_path / "audit.db")
        assert (finished.returncode or 0) == status, finished.stderr
        return finished.stdout + finished.stderr

    return run


def logged_in(app, name):
    client = visitor(app)
    assert client.post("/login", data={"name": name, "password": PASSWORD}).status_code == 303
    return client


def test_the_command_keeps_hashes_and_names_each_slip(logins, tmp_path):
    logins("add", "day", "dealer")
    assert "already" in logins("add", "day", "pit", status=2)
    assert "at least 12" in logins("add", "night", "pit", password="short", status=2)
    assert "no login" in logins("remove", "night", status=2)
    assert "supervisor" in logins("retire-shared", status=2)
    for name in ("(shared)", "a b", "x" * 21, "Day"):
        assert "1 to 20" in logins("add", name, "pit", status=2)
    assert logins("list").split()[:3] == ["day", "dealer", "The"]
    kept = tmp_path / "audit.db-web" / "logins.json"
    assert "long" not in kept.read_text() and kept.stat().st_mode & 0o077 == 0
    assert "no database" in lammer_here("logins", "list", "--db", tmp_path / "adit.db").stderr


@pytest.mark.parametrize("change", ["remove day", "role day supervisor", "password day"])
def test_a_change_ends_an_open_socket(app, logins, change):
    logins("add", "day", "dealer")
    with open_socket(logged_in(app, " Day"), "/echo") as end:
        end.send_json({})
        assert end.receive_json() == {}
        logins(*change.split())
        end.send_json({})
        with pytest.raises(WebSocketDisconnect):
            end.receive_json()


@pytest.mark.parametrize("role", ["pit", "auditor"])
def test_the_office_cannot_order_a_table(app, logins, role):
    logins("add", "office", role)
    client = logged_in(app, "office")
    assert client.get("/").headers["location"] == "/pit"
    refused = [client.get("/dealer"), client.post("/dealer/pin"), client.post("/password")]
    assert [each.status_code for each in refused] == [403] * 3
    with pytest.raises(WebSocketDisconnect) as closed, open_socket(client, "/dealer/socket") as end:
        end.receive_json()
    assert closed.value.code == 4401


def test_a_program_uses_basic_credentials_and_cannot_guess_freely(app, logins):
    logins("add", "cms", "auditor")
    logins("add", "day", "dealer")
    client = visitor(app)
    assert client.get("/rows").headers["www-authenticate"].startswith("Basic")
    assert client.get("/rows", headers={"Accept": "text/html"}).status_code == 303
    assert client.get("/rows", headers={"Authorization": "Basic ="}).status_code == 401
    assert client.get("/rows", auth=("cms", PASSWORD)).json() == "rows"
    # One's own password, between the guesses, earns no more of them.
    tries = [("cms", "guess")] * 4 + [("day", PASSWORD), ("cms", "guess"), ("cms", PASSWORD)]
    statuses = [client.get("/rows", auth=each).status_code for each in tries]
    assert statuses == [401] * 4 + [403, 401, 429]


def test_the_first_releases_password_does_everything_until_it_is_retired(
    app, start, logins, tmp_path
):
    logins("add", "boss", "supervisor")
    digest = hashlib.scrypt(PASSWORD.encode(), salt=b"ab", n=2**14, r=8, p=5).hex()
    (tmp_path / "audit.db-web/staff.json").write_text(json.dumps({"salt": "ab", "scrypt": digest}))
    client = logged_in(app, "")
    assert client.get("/rows").status_code == 200
    assert visitor(app).get("/rows", auth=("(shared)", PASSWORD)).status_code == 401
    link = app.state.staff.first_link
    logins("retire-shared")
    assert client.get("/rows").status_code == 401
    assert client.post("/login", data={"password": PASSWORD}).status_code == 403
    assert client.get("/login", params={"link": link}).status_code == 403
    assert start().state.staff.first_link is None


def test_a_damaged_file_of_logins_shuts_everyone_out(app, logins, tmp_path):
    logins("add", "cms", "auditor")
    client = logged_in(app, "cms")
    (tmp_path / "audit.db-web" / "logins.json").write_text("{")
    assert [client.get(path).status_code for path in ("/rows", "/login")] == [401, 503]
