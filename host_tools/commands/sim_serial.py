"""`lammer sim --serial`: a simulated table on a port, worked by the lines on standard input."""

import dataclasses
import errno
import queue
import signal
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from host_tools.commands.simulated import tell_if_another
from host_tools.output.printable import printable
from host_tools.simulator.faults import Impossible
from host_tools.simulator.folder import TableFolder
from host_tools.simulator.hands import USAGE, Hands, split_line
from host_tools.simulator.table import SimulatedTable
from host_tools.simulator.usb_port import UsbPort, clear_link
from host_tools.store.keys import KeyStore
from host_tools.table_file import TableFile
from host_tools.web.virtual.state import StateFolder, Surroundings, claim, default_folder

MAX_LINE_BYTES = 4096
_CHECK_SECONDS = 1


def run_on_port(
    file: TableFile, link: Path, state: Path | None, keys: KeyStore, micropython: Path | None
) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    # Or reading the terminal from the background would stop the table.
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    if file.hardware_settings.link != "usb":
        print("The table file puts the host on the UART. Here it shares the USB port.")
        on_usb = file.hardware_settings.model_copy(update={"link": "usb"})
        file = dataclasses.replace(file, hardware_settings=on_usb)
    # Not the browser's folder, whose own database would lack what another host had taken.
    path = state or default_folder(f"{file.table}.serial")
    with suppress(KeyboardInterrupt), claim(path) as kept:
        clear_link(link)
        tell_if_another(file, kept.table)
        folder = TableFolder(kept.table)
        folder.install(file)
        keys.add(folder.key())
        chips = folder.lay_chips(file, kept.surroundings().chips)
        with (
            SimulatedTable(file, folder, micropython, real_time=True) as table,
            closing(UsbPort(link, table.usb.wire)) as port,
        ):
            table.on_usb = port.set_present
            port.set_present(True)
            print(f"Table {file.table}, simulated, is kept in {kept.path}")
            print(f"Its USB port is {link}. Ctrl-C stops it.\n{USAGE}", flush=True)
            hands = Hands(table)
            hands.chips = chips
            _attend(table, hands, kept)


def _attend(table: SimulatedTable, hands: Hands, kept: StateFolder) -> None:
    typed: queue.Queue[bytes] = queue.Queue(maxsize=1)
    if sys.stdin:
        threading.Thread(target=_read_input, args=(typed,), daemon=True).start()
    while True:
        try:
            line = typed.get(timeout=_CHECK_SECONDS)
        except queue.Empty:
            table.look()  # which raises if its MicroPython has ended
            continue
        if answer := _answer(hands, line):
            kept.keep(Surroundings(chips=hands.chips))
            print(answer, flush=True)


def _answer(hands: Hands, line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        return f"refused: a line is at most {MAX_LINE_BYTES} bytes"
    if not (words := split_line(line.decode(errors="replace"), is_typed=True)):
        return ""
    try:
        return hands.do(words[words[0] == "sim" :]) or "ok"
    except Impossible as reason:
        return f"refused: {printable(str(reason))}"


def _read_input(typed: "queue.Queue[bytes]") -> None:
    # Unbuffered, as Python aborts at exit if a thread is waiting on a buffered stream.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stdin:
        while True:
            try:
                if not (line := stdin.readline(MAX_LINE_BYTES + 1)):
                    return
                typed.put(line)
                while len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
                    line = stdin.readline(MAX_LINE_BYTES + 1)
            except OSError as error:
                if error.errno != errno.EIO:
                    return
                time.sleep(_CHECK_SECONDS)  # in the background, until `fg`
