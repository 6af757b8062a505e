"""Chromium, and `lammer` servers on free loopback ports."""

import os
import re
import shutil
import subprocess
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.cli import LAMMER

DESKTOP = {"width": 1440, "height": 900}
PATIENCE_SECONDS = 60

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.fail("These tests need Chromium on the PATH, or named by CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def new_page(browser):
    """Opens pages that share no cookies. A script's error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", note)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


class Server:
    """`url` is its address, and `page` is logged in as staff."""

    def __init__(self, arguments, log):
        self._log = log
        port = [] if "--port" in arguments else ["--port", "0"]
        with log.open("w") as output:
            command = [LAMMER, *map(str, arguments), *port]
            self._process = subprocess.Popen(command, stdout=output, stderr=output)

    def log_in(self, page):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (link := re.search(r"(http://\S+)/login\?link=\S+", self._log.read_text())):
            is_starting = self._process.poll() is None and time.monotonic() < deadline
            assert is_starting, self._log.read_text()
            time.sleep(0.1)
        self.url, self.page = link[1], page
        page.goto(link[0])

    def stop(self):
        self._process.terminate()
        self._process.wait(PATIENCE_SECONDS)
        assert "Traceback" not in self._log.read_text(), self._log.read_text()


@pytest.fixture
def serve(new_page, tmp_path):
    """Starts `lammer ARGUMENTS --port 0` and logs in. Options are those of the staff's page."""
    servers = []

    def start(*arguments, **options):
        servers.append(Server(arguments, tmp_path / f"server-{len(servers)}.log"))
        servers[-1].log_in(new_page(**options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
