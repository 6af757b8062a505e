"""A table whose firmware runs on the emulated RP2040, put there by the real `lammer deploy`."""

from dataclasses import dataclass

from host_tools.simulator.bench_table import BenchTable
from host_tools.table_file import TableFile
from tests.pico.emulator import Pico
from tests.support.cli import lammer

_DEPLOY_SECONDS = 1800


@dataclass(frozen=True)
class Deployed:
    """What a deploy left in a board, from which any number of boards can be made."""

    uf2: str
    table: TableFile
    flash: bytes
    fram: bytes
    output: str


class EmulatedLine:
    def __init__(self, pico):
        self._pico = pico

    def now(self):
        return self._pico.nanos / 1e9

    def write(self, data):
        self._pico.usb.send(data)

    def read(self, timeout):
        usb = self._pico.usb
        if not usb.received:
            # Longer than the firmware ever pauses between two lines.
            self._pico.run(40)
        data = bytes(usb.received)
        usb.received.clear()
        return data


class EmulatedTable(BenchTable):
    def __init__(self, deployed, fram=None):
        table = deployed.table
        self.pico = Pico(
            deployed.uf2, len(table.wagers), table.spots, deployed.flash, fram or deployed.fram
        )
        self.usb = self.link_line = EmulatedLine(self.pico)
        super().__init__(table, self.pico)

    def start_for_service(self):
        self.pico.set_switch("SERVICE_JUMPER", True)
        _start_to_prompt(self.pico)

    def _let_boot(self):
        self.pico.passes.clear()
        self.pico.run_until(lambda: self.pico.passes)
        super()._let_boot()


def deploy(uf2, table, *options):
    """Deploy onto a new Pico that has only MicroPython on it."""
    pico = Pico(uf2, len(table.wagers), table.spots)
    _start_to_prompt(pico)
    output = run_against(pico, "deploy", table.path, *options).stdout
    return Deployed(uf2, table, bytes(pico.mcu.flash), bytes(pico.bench.fram.cells), output)


def run_against(pico, command, *arguments, exit_code=0):
    """Run a `lammer` command whose first argument is the emulated board's port."""
    with pico.serving() as port:
        finished = lammer(command, port, *arguments, timeout=_DEPLOY_SECONDS)
    assert finished.returncode == exit_code, finished.stdout + finished.stderr
    return finished


def _start_to_prompt(pico):
    pico.power_on()
    pico.run_until(lambda: pico.usb.is_open)
    pico.run(200)
