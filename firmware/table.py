"""The one way through: check a command, apply it, and make it durable before anything shows."""

from firmware import commands, const, faults
from firmware.clock import Clock
from firmware.commands import Command
from firmware.games.wager import LIVE, LOCKED
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.journal.reserve import Reserve
from firmware.ledger.credits import CASH_OUT_NEEDS_KEY
from firmware.ledger.ledger import DOOR_OPEN, FAULTS, KEY_ON, WIN_NEEDS_KEY, Ledger

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_WARN_AT_FRACTION = const(5)

_FULL = const("the journal is full: connect the host")


class Table:
    """Outputs read `ledger`, and watch `journal.number` to learn that it has changed."""

    practice = False

    def __init__(
        self, ledger: Ledger, journal: Journal, checkpoints: Checkpoints, clock: Clock
    ) -> None:
        self.use(ledger)
        self.journal = journal
        self.checkpoints = checkpoints
        self.clock = clock
        # The switches as they stand, which the ledger follows as soon as there is room to say so.
        self.key_on = False
        self.door_open = False
        # A shaker has the last word on dice that are keyed while it works.
        self.guard: Callable[[Command], str | None] | None = None
        self._note = Command()
        self._last_record_at = clock.seconds
        # Notes that found the journal full, one of each kind at most.
        self._postponed: dict[int, Command] = {}

    def use(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.reserve = Reserve(ledger.game)

    def submit(self, command: Command) -> str | None:
        """Accept a command and return None, or change nothing and return the reason."""
        if self.door_open and command.kind < commands.FIRST_NOTE:
            return "play is suspended: the door is open"
        reason = self._room_refusal(command) or self.ledger.refusal(command)
        if reason in (WIN_NEEDS_KEY, CASH_OUT_NEEDS_KEY) and self.key_on:
            # A full journal records a turn of the key only when a payout depends on it.
            self._record(self._note.set(commands.KEY, commands.TABLE, 1))
        elif reason:
            return reason
        reason = self.guard(command) if self.guard else None
        if not reason:
            self._record(command)
        return reason

    def note(self, kind: int, first: int = 0, second: int = 0, third: int = 0) -> bool:
        """Record something that happened. False if the journal has no room for notes."""
        return self.submit(self._note.set(kind, commands.TABLE, first, second, third)) is None

    def note_text(self, kind: int, text: str) -> bool:
        self._note.set(kind, commands.TABLE).text = text.encode()
        return self.submit(self._note) is None

    def note_now_or_later(self, note: Command) -> None:
        """Record something that an auditor must learn of, even if that has to wait for room."""
        if self.submit(note):
            self._postponed[note.kind] = note

    def set_switches(self, key_on: bool, door_open: bool) -> None:
        self.key_on = key_on
        self.door_open = door_open
        status = self.ledger.status
        if status[KEY_ON] != key_on:
            self.note(commands.KEY, int(key_on))
        if status[DOOR_OPEN] != door_open and commands.DOOR not in self._postponed:
            self.note_now_or_later(Command().set(commands.DOOR, commands.TABLE, int(door_open)))

    def has_fault(self, code: int) -> bool:
        return bool(self.ledger.status[FAULTS] >> code & 1)

    def set_fault(self, code: int, active: bool, detail: int = 0) -> None:
        """Say how a fault stands. Only a change is recorded."""
        if self.has_fault(code) != active:
            self.note(commands.FAULT, code, int(active), detail)

    def takes_wagers(self) -> bool:
        return not self.door_open and self.journal.free() >= self.reserve.wagers

    def check_room(self) -> None:
        if self._postponed:
            for kind in sorted(self._postponed):
                self.note_now_or_later(self._postponed.pop(kind))
        free = self.journal.free()
        warn_at = max(self.journal.ring.size // _WARN_AT_FRACTION, 2 * self.reserve.wagers)
        self.set_fault(faults.JOURNAL_FILLING, free < warn_at)
        self.set_fault(faults.JOURNAL_FULL, free < self.reserve.wagers)

    def checkpoint(self) -> None:
        self.checkpoints.save(self.journal, self.ledger)

    def _record(self, command: Command) -> None:
        journal = self.journal
        outcomes = self.ledger.apply(command, journal.number + 1, journal.position)
        journal.append(command, outcomes, self.clock.seconds - self._last_record_at)
        self._last_record_at = self.clock.seconds

    def _room_refusal(self, command: Command) -> str | None:
        free = self.journal.free()
        reserve = self.reserve
        if free >= reserve.wagers or (free >= reserve.floor and self._winds_down(command)):
            return None
        if (
            command.kind in (commands.BET, commands.BUY_IN, commands.LATE_CHIP)
            or free < reserve.settling
        ):
            return _FULL
        return None

    def _winds_down(self, command: Command) -> bool:
        """Whether a command ends something that was begun, so that only so many can come."""
        kind = command.kind
        if kind in (commands.CLEAR, commands.PAID, commands.CASH_OUT):
            return True
        if kind in (commands.KEY, commands.DOOR):
            return not command.fields[0]
        if kind == commands.FAULT:
            return not command.fields[1]
        if kind == commands.BET:
            slot = command.fields[0]
            stakes = self.ledger.game.wagers[slot >> commands.SPOT_BITS].stakes
            return not command.fields[1] and stakes[slot & commands.SPOT_MASK] > 0
        if kind == commands.CLOSE and self._any_unlocked():
            return True
        return self.ledger.game.moves_toward_settlement(command)

    def _any_unlocked(self) -> bool:
        return any(wager.sets[LIVE] & ~wager.sets[LOCKED] for wager in self.ledger.game.wagers)
