"""One question to a table's text console. Anyone on the cable could have written its answer."""

import re

from host_tools.link.client import Line

NAMED = rb"table (?P<name>[ -~]{1,16}), [\w -]+, \d+ spots"  # the first line of `status`
LOCKED = rb"(?P<locked>LOCKED [ -~]*)"

_ANSWER = re.compile(
    rb"[\r\n](?:%b|%b)\r|(?P<practice>PRACTICE)|(?P<service>>>> )" % (NAMED, LOCKED)
)
_SECONDS = 1.5


def ask_status(line: Line) -> re.Match[bytes] | None:
    """One of its groups is set: `name`, `locked`, `practice` or `service`."""
    line.write(b"\x15status\r")
    text, deadline = b"", line.now() + _SECONDS
    while not (found := _ANSWER.search(text)) and line.now() <= deadline:
        text = text[-4096:] + line.read(0.1)
    # A relay that missed the prompt would keep a console waiting for the answer's end.
    while found and found["locked"] and line.now() <= deadline and line.read(0.2):
        pass
    return found


def hearsay(said: str) -> str:
    return f"Its console says (unauthenticated): {said.rstrip('.')}."
