"""What a playing table answers its host."""

from firmware import commands, const, language
from firmware.ledger.ledger import FAULTS
from firmware.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


class PlayingStation:
    def __init__(self, table: Table) -> None:
        self._table = table

    def execute(self, line: bytes) -> str | None:
        return language.execute(self._table, line, commands.HOST)

    def condition(self) -> "dict[str, Any]":
        ledger = self._table.ledger
        return {"program": ledger.program, "faults": ledger.status[FAULTS], "locked": None}

    def meters(self) -> dict[str, list[int]] | None:
        return self._table.ledger.meters.readings()
