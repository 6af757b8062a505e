"""What a playing table answers its host."""

from firmware import commands, const
from firmware.devices.lamps.markers import Markers
from firmware.games.wager import CREDITED, LOCKED
from firmware.language import lines, orders
from firmware.ledger.ledger import FAULTS
from firmware.refusals import Refusal
from firmware.table.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


class PlayingStation:
    def __init__(self, table: Table, markers: Markers) -> None:
        self._table = table
        self._markers = markers

    def execute(self, line: bytes) -> Refusal | None:
        return lines.execute(self._table, line, commands.HOST)

    def condition(self) -> "dict[str, Any]":
        ledger = self._table.ledger
        return {
            "program": ledger.program,
            "faults": ledger.status[FAULTS],
            "locked": None,
            "credits": ledger.credits.balances(),
            "due": [ledger.payouts.waiting_spots(i) for i in range(len(ledger.game.wagers))],
            "shift": ledger.shift.summary(),
        }

    def view(self) -> "dict[str, Any] | None":
        """The state of play, so that no screen has to work any of it out."""
        table = self._table
        ledger = table.ledger
        game = ledger.game
        takes_wagers = table.takes_wagers()
        return {
            "headline": game.headline(),
            "period": table.period,
            "stamp": orders.stamp(table),
            "closed": ledger.betting_closed(),
            "open": [takes_wagers and not game.shut_by(i) for i in range(len(game.wagers))],
            "wagers": [
                (
                    wager.first_slot + spot,
                    wager.stakes[spot],
                    wager.sets[LOCKED] >> spot & 1,
                    wager.level(spot),
                    wager.sets[CREDITED] >> spot & 1,
                )
                for wager in game.wagers
                for spot in range(game.spots)
                if wager.stakes[spot]
            ],
            "credits": ledger.credits.balances(),
            "held": [spot + 1 for spot in range(game.spots) if ledger.credits.is_held(spot)],
            "markers": self._markers.shared(),
            "faults": ledger.status[FAULTS],
            "key": table.key_on,
            "door": table.door_open,
            "shift": ledger.shift.summary(),
            "debts": ledger.corrections.debts(),
            "free": table.journal.free(),
            "size": table.journal.ring.size,
        }

    def meters(self) -> dict[str, list[int]] | None:
        return self._table.ledger.meters.readings()
