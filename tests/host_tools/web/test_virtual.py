"""The virtual table without a browser: its folder, its actions and its access."""

import time
from contextlib import closing

import pytest
from fastapi import WebSocketDisconnect

from host_tools.errors import UserError
from host_tools.store.keys import KeyStore
from host_tools.web.virtual.plan import plan_of
from host_tools.web.virtual.serving import virtual_app
from host_tools.web.virtual.state import StateFolder, claim
from host_tools.web.virtual.table import VirtualTable
from tests.support.tables import ASIA, CRAPLESS, CRAPS, table_file
from tests.support.web_clients import page, staff_member, visitor

SOCKET = "/table/socket"


@pytest.fixture
def start(tmp_path):
    return lambda: closing(VirtualTable(table_file(tmp_path), StateFolder(tmp_path), None))


def wait_for_display(table, text):
    deadline = time.monotonic() + 30
    while text not in (shown := "\n".join(table.look()["display"])):
        assert time.monotonic() < deadline, shown
        time.sleep(0.02)


def test_one_folder_serves_one_table_at_a_time(tmp_path):
    with claim(tmp_path), pytest.raises(UserError, match="Another lammer sim"), claim(tmp_path):
        pass
    with claim(tmp_path) as state:
        assert state.path == tmp_path


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")

    with pytest.raises(UserError, match="holds other files"), claim(tmp_path):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_damaged_surroundings_are_named(tmp_path):
    (tmp_path / "surroundings.json").write_text("{")

    with pytest.raises(UserError, match=r"surroundings\.json is damaged"):
        StateFolder(tmp_path).surroundings()


@pytest.mark.parametrize(("text", "count"), [(CRAPS, 357), (CRAPLESS, 361), (ASIA, 37)])
def test_the_plan_has_each_lamp_once(tmp_path, text, count):
    lamps = plan_of(table_file(tmp_path, text))["lamps"]

    assert len({(lamp["strip"], lamp["pixel"]) for lamp in lamps}) == len(lamps) == count


def test_a_chip_and_the_key_stay_through_a_restart(start):
    with start() as table:
        table.set_chip(16, "sharp-shooter", True)
        table.set_switch("key", True)
        wait_for_display(table, "1 wager   KEY ON")

    with start() as table:
        table.press("A")
        wait_for_display(table, "CLOSED")
        wait_for_display(table, "1 wager   KEY ON")
        assert table.look()["chips"] == [(16, "sharp-shooter")]


@pytest.fixture
def app(tmp_path):
    with virtual_app(table_file(tmp_path), StateFolder(tmp_path), KeyStore()) as app:
        yield app


def test_the_page_and_its_socket_are_for_staff(app):
    assert visitor(app).get("/table").headers["location"].startswith("/login")
    with page(visitor(app), SOCKET) as stranger, pytest.raises(WebSocketDisconnect):
        stranger.until(bool)


def test_bad_actions_are_refused_in_words(app):
    refusals = [
        ({"do": "chip", "spot": 17, "wager": "hot-roller", "on": True}, "no such sensor"),
        ({"do": "chip", "spot": 1, "wager": "asia-bonus", "on": True}, "no such sensor"),
        ({"do": "press", "key": "12"}, "not understood"),
        ({"do": "switch", "name": "SERVICE", "on": True}, "not understood"),
        ({"do": "hand", "seat": "1", "cards": "As\nsettle"}, "not understood"),
        ({"do": "enter", "line": "close\rroll 1 1"}, "printable"),
        ({"do": "enter", "line": "x" * 201}, "at most 200"),
    ]
    with page(staff_member(app), SOCKET) as dealer:
        for message, cause in refusals:
            assert cause in dealer.ask(**message)["refused"]
        assert dealer.ask(do="switch", name="power", on=False)["refused"] is None
        assert "no power" in dealer.ask(do="enter", line="help")["refused"]


def test_the_ledger_calls_a_void_a_void(app):
    lines = ["bet 3 hot-roller 5", *(f"roll {a} {b}" for a, b in ("13", "22", "14", "23", "34"))]
    with page(staff_member(app), SOCKET) as dealer:
        dealer.ask(do="switch", name="key")
        for line in [*lines, "void"]:
            dealer.ask(do="enter", line=line)
        state = dealer.until(lambda state: any(row["voided"] for row in state["host"]["rows"]))

    void, roll, *earlier = (row for row in state["host"]["rows"] if row["source"] == "console")
    assert void["text"] == f"void of roll {roll['number']}"
    assert void["events"] == [{"text": "taken back: spot 3 Hot Roller win of $25.00", "won": False}]
    assert roll["voided"]
    assert not any(event["won"] for event in roll["events"])
    assert [row["voided"] for row in earlier] == [False] * 5
