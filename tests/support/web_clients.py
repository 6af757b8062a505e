"""Browsers without a browser, for the web server's tests."""

import time
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress

from fastapi import APIRouter, WebSocket
from fastapi.testclient import TestClient

from host_tools.web.access import accept_staff_socket

ORIGIN = "http://localhost"

echo = APIRouter()


@echo.websocket("/echo")
async def _echo(websocket: WebSocket):
    guarded = await accept_staff_socket(websocket)
    while True:
        await guarded.send_json(await guarded.receive_json())


def visitor(app):
    return TestClient(app, ORIGIN, headers={"Origin": ORIGIN}, follow_redirects=False)


def staff_member(app):
    client = visitor(app)
    assert client.get("/login", params={"link": app.state.staff.first_link}).status_code == 303
    return client


def open_socket(client, path, **options):
    return client.websocket_connect("ws://localhost" + path, **options)


class Page:
    """One end of a mirroring socket. `state` is the last that came."""

    def __init__(self, socket):
        self._socket = socket
        self.state = {}

    def until(self, condition, seconds=40):
        deadline = time.monotonic() + seconds
        while not (self.state and condition(self.state)):
            assert time.monotonic() < deadline, f"still {self.state}"
            self.receive()
        return self.state

    def ask(self, **message):
        self._socket.send_json(message)
        deadline = time.monotonic() + 40
        while (answer := self.receive())["type"] != "answer":
            assert time.monotonic() < deadline, f"no answer to {message}"
        return answer

    def receive(self):
        message = self._socket.receive_json()
        if message["type"] == "state":
            self.state = message
        return message


@contextmanager
def page(client, path):
    socket = open_socket(client, path).__enter__()
    try:
        yield Page(socket)
    finally:
        # The test client cancels a handler that has not ended the moment that it hangs up.
        with suppress(CancelledError):
            socket.__exit__(None, None, None)
