"""Whether a table fits a Pico's heap and its journal, judged before any board is touched."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from firmware.games.craps.description import Description
from firmware.journal.creation import check_size
from firmware.journal.records import MAX_TEXT_BYTES, config_text, longest_bytes
from firmware.ledger.ledger import Ledger
from host_tools.deploy.image import Files
from host_tools.deploy.modules import is_boot_only, loaded_modules, report_modules
from host_tools.errors import UserError
from host_tools.table_file import TableFile, load_table

KB = 1024
HEAP_BYTES = 240 * KB
MARGIN_BYTES = 20 * KB  # for the garbage of boot and play, and for gaps between blocks
_PLAY_MARGIN_BYTES = 12 * KB  # what play alone needs, beside a console's report

# Fitted to an emulated RP2040: see docs/figures.md.
_HEAP_A_CODE_BYTE = 1.37
_HEAP_A_FROZEN_BYTE = 0.33
_NAMES_SHARE = 0.48  # of a module's heap, which stays when it is unloaded
_REPORT_NAMES_SHARE = 0.1  # their texts are too long to be interned
_MODULES_A_REPORT = 2  # this many of the largest weigh as much as a self-test's at its height
_BYTES_A_TABLE = 19_200
_BYTES_A_WAGER = 1300
_BYTES_A_SPOT_OF_A_WAGER = 165
_BYTES_AN_OWN_WAGER = 400
_BYTES_AN_OWN_MARKER = 100
_BYTES_AN_OWN_PLACE = 42
_BYTES_A_PIXEL = 3
_ROSTER_BYTES = 1900
_UART_LINK_BYTES = 2700
_PRACTICE_JOURNAL_BYTES = 20 * KB  # once it has filled


def estimate_heap(
    table: TableFile, program: Files, practice: bool = False, frozen: bool = False
) -> int:
    """The bytes in use after boot. `program` is the whole compiled firmware, even if frozen."""
    code_bytes = sum(
        len(program[path.removesuffix("py") + "mpy"]) * (_NAMES_SHARE if is_boot_only(path) else 1)
        for path in loaded_modules(table, practice)
    )
    heap = _BYTES_A_TABLE + code_bytes * (_HEAP_A_FROZEN_BYTE if frozen else _HEAP_A_CODE_BYTE)
    heap += len(table.wagers) * (_BYTES_A_WAGER + table.spots * _BYTES_A_SPOT_OF_A_WAGER)
    config = table.config()
    heap += sum(_description_bytes(each) for each in config["wagers"] if "markers" in each)
    heap += longest_bytes(config, Ledger(config, [], "").outcomes)
    heap += sum(table.hardware()["strips"]) * _BYTES_A_PIXEL
    if table.staff and not practice:
        heap += _ROSTER_BYTES
    if practice:
        heap += _PRACTICE_JOURNAL_BYTES
    elif table.hardware_settings.link == "uart":
        heap += _UART_LINK_BYTES
    return round(heap)


def _description_bytes(wager: dict[str, Any]) -> int:
    described = Description(wager)
    markers = len(described.needs) * _BYTES_AN_OWN_MARKER
    return _BYTES_AN_OWN_WAGER + markers + described.places * _BYTES_AN_OWN_PLACE


def report_room(program: Files, frozen: bool = False) -> int:
    """The heap for the largest report, once every other has left its names behind."""
    sizes = sorted(len(program[path.removesuffix("py") + "mpy"]) for path in report_modules())
    code_bytes = sum(sizes[-_MODULES_A_REPORT:]) + sum(sizes) * _REPORT_NAMES_SHARE
    return round(code_bytes * (_HEAP_A_FROZEN_BYTE if frozen else _HEAP_A_CODE_BYTE))


def check_journal(table: TableFile) -> None:
    """A simulated table needs this much too."""
    _check(table, _journal_fault)


def check_fit(table: TableFile, program: Files, practice: bool, frozen: bool) -> None:
    _check(table, lambda each: _journal_fault(each) or _heap_fault(each, program, practice, frozen))


def _check(table: TableFile, fault_of: Callable[[TableFile], str | None]) -> None:
    if not (fault := fault_of(table)):
        return
    for spots in range(table.spots - 1, 0, -1):
        # Read anew, as the lamps change with the spots, and a second panel may need more of them.
        with suppress(UserError):
            if not fault_of(load_table(table.path, spots)):
                fault += f" It would fit with {spots} spot{'s' if spots > 1 else ''}."
                break
    raise UserError(f"Table {table.table} {fault}")


def _journal_fault(table: TableFile) -> str | None:
    config = table.config()
    if (length := len(config_text(config))) > MAX_TEXT_BYTES:
        return (
            "does not fit: its configuration is too large for the journal, "
            f"at {length:,} bytes of {MAX_TEXT_BYTES:,}. Shorten titles and markers' names, or cut "
            "markers, awards or sets of limits."
        )
    try:
        check_size(Ledger(config, [], ""))
    except ValueError as error:
        return f"does not fit: {error}. Cut wagers, markers, counts or spots."
    return None


def _heap_fault(table: TableFile, program: Files, practice: bool, frozen: bool) -> str | None:
    heap = estimate_heap(table, program, practice, frozen)
    most = HEAP_BYTES - max(MARGIN_BYTES, _PLAY_MARGIN_BYTES + report_room(program, frozen))
    if heap <= most:
        return None
    freeze = "" if frozen else ", or freeze the firmware into the image and use --frozen"
    return (
        f"does not fit a Pico's memory: it needs about {heap // KB + 1} KB, and may have "
        f"{most // KB}. Cut wagers, markers, spots, or hardware such as a shaker{freeze}."
    )
