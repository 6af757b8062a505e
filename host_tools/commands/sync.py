"""`lammer sync`: copies the journals of any number of tables into the audit database."""

import queue
import signal
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import (
    BaudOption,
    CopyOption,
    KeysOption,
    PortsArgument,
    SiteOption,
    refuse_beside_site,
)
from host_tools.errors import UserError
from host_tools.floor.finder import Finder
from host_tools.floor.site_file import load_site
from host_tools.link.bulletin import Bulletin
from host_tools.link.news import CaughtUp, News
from host_tools.link.serial_line import SerialLine, checked_ports
from host_tools.link.worker import TableWorker
from host_tools.store.archive import Archive
from host_tools.store.keys import KeyStore

_GOODBYE_SECONDS = 10


def sync(
    context: typer.Context,
    ports: PortsArgument = None,
    db: Annotated[Path | None, typer.Option(metavar="FILE", help="The audit database.")] = None,
    keys: KeysOption = None,
    baud: BaudOption = 115_200,
    once: Annotated[bool, typer.Option("--once", help="Catch up, then exit.")] = False,
    copy: CopyOption = None,
    site: SiteOption = None,
) -> None:
    """Copy tables' journals into the audit database, until stopped."""
    finder = None
    if site:
        refuse_beside_site(context, "once")
        file = load_site(site)
        db, copy, keys, finder = file.database, file.second_copy, file.keys, Finder(file)
        ports = list(file.tables)
    if not ports or not db:
        raise UserError("Give either PORT... and --db FILE, or --site FILE.")
    ports = checked_ports(ports)
    open_line = finder.open if finder else partial(SerialLine, baud=baud)
    # Workers only queue their news, so a terminal that is paused holds up no table.
    inbox: queue.SimpleQueue[tuple[str, str, News]] = queue.SimpleQueue()

    def post(worker: TableWorker, news: News) -> None:
        for each in (news, *(finder.remarks(worker, news) if finder else ())):
            inbox.put((worker.port, worker.title, each))

    key_for = KeyStore(keys).get
    bulletin = Bulletin()
    with closing(Archive.at(db, copy)) as archive:
        workers = [
            TableWorker(port, partial(open_line, port), archive, key_for, post, once)
            for port in ports
        ]
        caught_up = _run(workers, inbox, bulletin)
    if not once:
        return
    if bulletin.alarmed and not bulletin.failures:
        raise typer.Exit(1)
    if behind := [port for port in ports if port not in caught_up]:
        raise UserError(f"Not caught up: {', '.join(behind)}.")


def _run(
    workers: list[TableWorker],
    inbox: "queue.SimpleQueue[tuple[str, str, News]]",
    bulletin: Bulletin,
) -> set[str]:
    """Print news until the workers end or a signal stops them. Returns the ports that caught up."""
    deadline: float | None = None
    caught_up = set()

    def stop(*_: object) -> None:
        nonlocal deadline
        # A second signal ends the wait for the last statements.
        deadline = time.monotonic() + (_GOODBYE_SECONDS if deadline is None else 0)
        for worker in workers:
            worker.stop()

    def has_work() -> bool:
        if deadline is None:
            return any(worker.is_alive() for worker in workers)
        return time.monotonic() < deadline and any(worker.connected for worker in workers)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    for worker in workers:
        worker.start()
    try:
        while has_work() or not inbox.empty():
            try:
                port, title, news = inbox.get(timeout=0.1)
            except queue.Empty:
                continue
            bulletin.tell(port, title, news)
            if isinstance(news, CaughtUp):
                caught_up.add(port)
    finally:
        bulletin.close()
    return caught_up
