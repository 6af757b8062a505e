"""Whether a table fits a Pico's heap and its journal, judged before any board is touched."""

from dataclasses import dataclass

from firmware.journal.creation import check_size
from firmware.ledger.ledger import Ledger
from host_tools.deploy.image import Files
from host_tools.deploy.modules import loaded_modules
from host_tools.errors import UserError
from host_tools.table_file import TableFile

KB = 1024
HEAP_BYTES = 240 * KB
MARGIN_BYTES = 20 * KB  # for the garbage of play, and for gaps between blocks

# Fitted to an emulated RP2040: see docs/figures.md.
_HEAP_A_CODE_BYTE = 1.3
_HEAP_A_FROZEN_BYTE = 0.4
_BYTES_A_WAGER = 1500
_BYTES_A_SPOT_OF_A_WAGER = 150
_BYTES_A_LAMP_GROUP = 100
_BYTES_A_PIXEL = 8
_PRACTICE_JOURNAL_BYTES = 20 * KB


@dataclass(frozen=True)
class HeapEstimate:
    """Bytes in use after boot."""

    code: int
    state: int
    lamps: int

    @property
    def total(self) -> int:
        return self.code + self.state + self.lamps


def estimate_heap(
    table: TableFile, program: Files, practice: bool = False, frozen: bool = False
) -> HeapEstimate:
    """`program` is the whole compiled firmware, even if it is frozen."""
    paths = [path.removesuffix("py") + "mpy" for path in loaded_modules(table, practice)]
    code_bytes = sum(len(program[path]) for path in paths)
    state = len(table.wagers) * (_BYTES_A_WAGER + table.spots * _BYTES_A_SPOT_OF_A_WAGER)
    pixels = sum(table.hardware()["strips"])
    return HeapEstimate(
        code=round(code_bytes * (_HEAP_A_FROZEN_BYTE if frozen else _HEAP_A_CODE_BYTE)),
        state=state + (_PRACTICE_JOURNAL_BYTES if practice else 0),
        lamps=len(table.lamp_groups) * _BYTES_A_LAMP_GROUP + pixels * _BYTES_A_PIXEL,
    )


def check_fit(table: TableFile, program: Files, practice: bool, frozen: bool) -> None:
    try:
        check_size(Ledger(table.config(), [], ""))
    except ValueError as error:
        raise UserError(
            f"Table {table.table} does not fit: {error}. Offer fewer wagers, or name filed "
            "paytables in place of the house's own odds."
        ) from None
    heap = estimate_heap(table, program, practice, frozen)
    excess = heap.total - (HEAP_BYTES - MARGIN_BYTES)
    if excess > 0:
        freeze = "" if frozen else " Or freeze the firmware into the image, and use --frozen."
        raise UserError(
            f"Table {table.table} does not fit a Pico's memory, by about {excess // KB + 1} KB. "
            f"Of {HEAP_BYTES // KB} KB, {MARGIN_BYTES // KB} must stay free; its code takes "
            f"{heap.code // KB}, its wagers {heap.state // KB} and its lamps {heap.lamps // KB}. "
            f"Cut wagers, spots, lamps, or hardware such as a shaker.{freeze}"
        )
