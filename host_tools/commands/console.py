"""`lammer console`: a table's diagnostic console, typed or piped."""

import queue
import sys
import threading
import time
from typing import Annotated

import typer

from host_tools.commands.options import BaudOption, KeysOption
from host_tools.errors import UserError
from host_tools.link.asking import hearsay
from host_tools.link.keyboard import Keyboard, no_echo
from host_tools.link.relay_socket import RelayedLine
from host_tools.link.serial_line import PortBusy, SerialLine, real_port
from host_tools.link.terminal import LEAVING, Terminal
from host_tools.output.printable import printable
from host_tools.store.keys import KeyStore

MAX_LINE_BYTES = 4096
_LISTEN_SECONDS = 0.05
_BUSY_SECONDS = 8  # a sync that is looking for its table holds a port a while, and shares nothing


def console(
    port: Annotated[str, typer.Argument(help="A serial port or a pyserial URL.")],
    keys: KeysOption = None,
    baud: BaudOption = 115_200,
) -> None:
    """Open a table's diagnostic console, through its sync if one runs. Leave it with exit."""
    prompt = "> " if sys.stdin.isatty() and sys.stdout.isatty() else ""

    def show(text: str) -> None:
        print(("\r\x1b[K" if prompt else "") + text, flush=True)

    keyboard = Keyboard(prompt)
    with no_echo() as is_keyed, _open(port, baud) as line:
        terminal = Terminal(line, KeyStore(keys).get, show)
        reason = terminal.connect()
        known_as = line.table_name if isinstance(line, RelayedLine) else ""
        print(printable(_banner(terminal, reason, known_as)), file=sys.stderr)
        if isinstance(line, RelayedLine):
            print("This console goes through the port's sync, which carries on.", file=sys.stderr)
        typed: queue.Queue[bytes] = queue.Queue(maxsize=1)
        source = keyboard if is_keyed else None
        threading.Thread(target=_read_input, args=(typed, source), daemon=True).start()
        while entered := _next_line(terminal, typed, keyboard):
            if len(entered) > MAX_LINE_BYTES:
                raise UserError(f"A line of input is longer than {MAX_LINE_BYTES} bytes.")
            text = entered.decode("utf-8-sig", errors="replace")
            if text.partition("#")[0].strip().lower() in LEAVING:
                return
            terminal.enter(text)
        print(end="\n" if prompt else "")


def _banner(terminal: Terminal, reason: str | None, known_as: str) -> str:
    if terminal.is_practice:
        return "This is a practice table: it takes every command, and keeps nothing. Try help."
    notes = [f"Not authenticated. {reason}" if reason else "Authenticated."]
    if name := terminal.table_name or known_as:
        notes.append(f"The table is {name}.")
    elif terminal.key_id:
        notes.append(f"The table's key is {terminal.key_id}.")
    if terminal.lock:
        notes.append(f"{hearsay(terminal.lock)} Try selftest.")
    elif reason:
        notes.append("Changes need the supervisor's key at the table.")
    else:
        notes.append("Commands that you enter change it. Try help.")
    return " ".join(notes)


def _open(port: str, baud: int) -> RelayedLine | SerialLine:
    """The sync is asked first: a URL has no lock, and a sync may be between two tries."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            return RelayedLine.find(real_port(port)) or SerialLine(port, baud)
        except PortBusy:
            if time.monotonic() > deadline:
                raise
            time.sleep(_LISTEN_SECONDS)


def _next_line(terminal: Terminal, typed: "queue.Queue[bytes]", keyboard: Keyboard) -> bytes:
    """Show the table's news until a line is entered. It is empty at the end of the input."""
    keyboard.draw()
    while typed.empty():
        if terminal.listen(_LISTEN_SECONDS):
            keyboard.draw()
    return typed.get()


def _read_input(typed: "queue.Queue[bytes]", keyboard: Keyboard | None) -> None:
    # Unbuffered, as Python aborts at exit if a thread is waiting on a buffered stream.
    try:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stdin:
            while line := (keyboard or stdin).readline(MAX_LINE_BYTES + 1):
                typed.put(line)
    finally:
        typed.put(b"")
