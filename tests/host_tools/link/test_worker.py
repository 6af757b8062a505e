from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

import pytest

from firmware import commands
from firmware.journal.records import Record
from host_tools.link.client import LinkLost
from host_tools.link.dating import ClockSchedule
from host_tools.link.news import CaughtUp, Committed, Connected
from host_tools.link.serial_line import SerialLine
from host_tools.link.worker import TableWorker
from host_tools.store.archive import Archive
from host_tools.store.keys import KeyStore
from tests.support.lines import TappedLine, wait_until
from tests.support.linked_tables import fram_records

pytest_plugins = ["tests.support.link_fixtures"]


def stop(worker):
    worker.stop()
    worker.join(60)
    assert not worker.is_alive()


@pytest.fixture
def work(tmp_path):
    archive = Archive.at(tmp_path / "audit.db")
    workers = []

    def start(open_line, on_news):
        workers.append(TableWorker("p", open_line, archive, KeyStore().get, on_news))
        workers[-1].start()
        return workers[-1]

    yield start
    for worker in workers:
        stop(worker)


def test_commands_from_many_threads_and_each_record_told_once(plug_in, work):
    table, relay = plug_in()
    news = []
    worker = work(partial(SerialLine, relay.path), lambda _, item: news.append(item))
    wait_until(lambda: any(isinstance(item, CaughtUp) for item in news))
    with ThreadPoolExecutor(8) as pool:
        bets = pool.map(lambda n: worker.command(f"bet {n} hot-roller 5").result(30), range(1, 18))
        assert list(bets) == [None] * 16 + ["a spot is 1 to 16, not '17'"]
    stop(worker)
    told = [(item.number, item.raw) for item in news if isinstance(item, Committed)]
    assert told == fram_records(table.folder)
    with pytest.raises(LinkLost, match="not sent"):
        worker.command("close").result(0)


def test_a_line_that_keeps_failing_does_not_fill_the_journal_with_clocks(table, work):
    KeyStore().add(table.folder.key())
    line, connections = TappedLine(table.link_line), []

    def open_line():
        line.to_host = bytes
        return nullcontext(line)

    def on_news(_, item):
        if isinstance(item, Connected):
            connections.append(item)
        elif isinstance(item, CaughtUp):
            line.to_host = lambda _: b""

    worker = work(open_line, on_news)
    wait_until(lambda: len(connections) == 4)
    stop(worker)
    assert [Record(raw).kind for _, raw in fram_records(table.folder)].count(commands.CLOCK) == 1


def test_the_clock_is_set_hourly_and_after_each_boot():
    schedule = ClockSchedule()
    assert [now for now in range(8000) if schedule.take_turn(now, 2)] == [0, 3600, 7200]
    assert schedule.take_turn(8000, last_boot=50)
    schedule.ask()
    assert [now for now in range(8001, 9000) if schedule.take_turn(now, 50)] == [8300]
