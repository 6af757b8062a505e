"""The table's end of the link, against retries, recordings and a host that has gone."""

import os

import pytest

from firmware.link import frames
from host_tools.errors import UserError
from host_tools.link.client import Link
from host_tools.link.sessions import host_session
from tests.support.lines import Pty, TappedLine, deliver
from tests.support.linked_tables import fram_records, pad_journal
from tests.support.people import HR, host_link, throw

pytest_plugins = ["tests.support.link_fixtures"]


def tapped(table):
    line = TappedLine(table.link_line)
    return line, Link(line, lambda _: table.folder.key())


def replies_to(table, recording):
    answers = [message for frame in recording for message in deliver(table, frame)]
    return [message for message in answers if message[0] != frames.WELCOME]


def test_a_command_whose_reply_is_lost_is_carried_out_once(table):
    line, link = tapped(table)
    before = len(fram_records(table.folder))
    line.sent.clear()
    line.to_host = lambda data: data if len(line.sent) > 3 else b""
    assert link.command("roll 1 2") is None
    assert len(line.sent) == 4
    assert len(fram_records(table.folder)) == before + 1


@pytest.mark.parametrize("when", ["same session", "later session", "reboot", "reboot when full"])
def test_a_recording_does_nothing(when, installed, simulate):
    folder = installed()
    if when == "reboot when full":
        pad_journal(folder, leave_free=2000)
    table = simulate(folder=folder)
    line, link = tapped(table)
    link.command("clock 1800000000")
    link.command("roll 1 2")
    head = link.statement()
    # This one never arrives, so it would still have an effect if it were taken later.
    line.sent.append(
        frames.frame(link._session.seal(frames.ACKNOWLEDGE, link._counter + 1, _place(head)))
    )
    link._counter += 1
    link.poll()
    recording = line.sent[:-1]

    if when == "later session":
        host_link(table).poll()
    elif when != "same session":
        table.power_cycle()
    before = fram_records(folder)
    assert (len(before) == head.number) == (when != "reboot")
    assert replies_to(table, recording) == []
    assert fram_records(folder) == before
    assert host_link(table).statement().facts["acked_number"] == 0


def _place(statement):
    return statement.number.to_bytes(4) + statement.position.to_bytes(4)


def test_a_wrong_key_gets_no_answer_and_does_not_end_the_session(table):
    link = host_link(table)
    link.poll()
    before = fram_records(table.folder)
    nonce = bytes(range(16))
    (welcome,) = deliver(table, frames.frame(bytes([frames.HELLO, frames.VERSION]) + nonce))
    wrong = host_session(frames.VERSION, bytes(32), welcome[2:34])
    assert deliver(table, frames.frame(wrong.seal(frames.COMMAND, 1, b"roll 1 2"))) == []
    assert fram_records(table.folder) == before
    assert link.command("roll 1 2") is None
    with pytest.raises(UserError, match="not this table's key"):
        Link(table.link_line, lambda _: bytes(32))


def test_a_host_that_stops_reading_does_not_slow_the_table(installed, simulate):
    """On a pty that is full, a write would wait for ever. Time here is counted in passes."""
    folder = installed()
    pad_journal(folder, 3500)
    usb = Pty()
    table = simulate(folder=folder, usb=usb.slave)

    def hand(spot):
        began, before = table.usb.now(), len(fram_records(folder))
        table.set_sensor(spot, HR, True)
        throw(table, "13", "22", "34")
        return table.usb.now() - began, len(fram_records(folder)) - before

    class PtyLine:
        now, write = table.usb.now, usb.write

        def read(self, timeout):
            table.wait(50)
            return usb.read()

    unburdened = hand(1)
    Link(PtyLine(), lambda _: folder.key()).stream_from(0)
    table.wait(5000)
    seconds, records = hand(2)
    assert records == unburdened[1]
    assert seconds <= unburdened[0] + 0.05
    assert table.look().boots == 1
    assert 0 < len(os.read(usb.master, 1 << 20)) < 3500 * 18, "the line was meant to be clogged"
    table.power_off()
    usb.close()
