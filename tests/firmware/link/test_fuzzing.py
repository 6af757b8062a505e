"""Seeded fuzzing of the frame and command parsers, on MicroPython."""

import random
import re

import pytest

from firmware.link import frames
from tests.support.lines import deliver
from tests.support.people import ask, host_link

LINES = [
    b"bet 3 hot-roller 5", b"bet 16 sharp-shooter $2.50", b"roll 3 4", b"roll 2 2", b"close",
    b"no-roll", b"void", b"clear", b"paid 3 hot-roller", b"clock 1800000000", b"recall 1",
    b"status", b"meters", b"sensors", b"help",
]  # fmt: skip
SPLICES = [
    b"0", b"-1", b"9" * 40, b"1073741824", b".", b"$", b"1e3", b" ", b"#", b"\xff", b"\x00",
    b"\xef\xbb\xbf", b"\xd9\xa3", b'"', b"\\", b"%s", b"{}", b"x" * 130,
]  # fmt: skip
_REST_MS = 31_000  # by then a table has made the checkpoint that it owed


@pytest.fixture(params=[0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 20))])
def chance(request):
    return random.Random(request.param)


def mutated(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        insert = chance.choice([b"", chance.randbytes(1), chance.choice(SPLICES), data[:at]])
        data[at : at + chance.randint(0, 2)] = insert
    return bytes(data)


def rested(table):
    table.wait(_REST_MS)
    return table.folder.fram.read_bytes()


def assert_unharmed(table):
    view = table.look()
    assert (view.boots, view.running) == (1, True)
    assert host_link(table).statement().facts["locked"] is None


def test_garbage_and_mutated_frames_change_nothing(table, chance):
    link = host_link(table)
    link.poll()
    before = rested(table)
    sealed = link._session.seal(frames.COMMAND, 1000, b"roll 3 4")
    for _ in range(200):
        wrong = mutated(chance, sealed)
        text = mutated(chance, frames.frame(sealed))
        # Base64 ignores stray characters, so some mutations leave the message as it was.
        is_sound = wrong == sealed or sealed in frames_in(text)
        if not is_sound:
            deliver(table, frames.frame(wrong) + text + b"\n")
        deliver(table, chance.randbytes(chance.randrange(300)) + b"\n")
        deliver(table, frames.frame(b"H" + chance.randbytes(chance.choice([0, 1, 17, 18]))))
    assert table.folder.fram.read_bytes() == before
    deliver(table, frames.frame(sealed))
    assert table.folder.fram.read_bytes() != before, "unmutated, the frame was meant to work"
    assert_unharmed(table)


def frames_in(text):
    return [frames.unframe(piece) for piece in re.split(rb"[\x02\r\n]", text)]


def test_sealed_nonsense_changes_nothing(table, chance):
    link = host_link(table)
    before = rested(table)
    for _ in range(300):
        payload = chance.randbytes(chance.choice([0, 1, 3, 4, 7, 8, 9, 60, 143]))
        if chance.random() < 0.8:
            link.request(chance.choice(frames.REQUESTS), payload)
        else:
            type_ = chance.choice([n for n in range(256) if n not in frames.REQUESTS])
            table.link_line.write(frames.frame(link._session.seal(type_, 2**32 - 1, payload)))
    assert link.statement().facts["acked_number"] == 0
    assert table.folder.fram.read_bytes() == before
    assert_unharmed(table)


@pytest.mark.parametrize("source", ["host", "console"])
def test_a_refused_line_changes_nothing_with_the_key_on(source, table, chance):
    table.turn_key(True)
    link = host_link(table)
    before = rested(table)
    accepted = refused = 0
    for _ in range(300):
        line = chance.choice(LINES)
        line = mutated(chance, line)[:143] if chance.random() < 0.9 else line
        if source == "host":
            is_accepted = "refused" not in link.request(frames.COMMAND, line)
        else:
            is_accepted = "ok" in ask(table, line.translate(None, b"\r\n\x02"))
        if is_accepted:
            accepted += 1
            before = rested(table)
        else:
            refused += 1
            assert table.folder.fram.read_bytes() == before, line
    assert accepted > 3
    assert refused > 200
    assert_unharmed(table)
