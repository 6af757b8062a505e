"""The one way through: check a command, apply it, and make it durable before anything shows."""

from firmware import commands, const, faults
from firmware.board.clock import Clock
from firmware.commands import Command
from firmware.journal.checkpoints import Checkpoints
from firmware.journal.journal import Journal
from firmware.journal.records import longest_bytes
from firmware.ledger.ledger import DOOR_OPEN, FAULTS, KEY_ON, Ledger
from firmware.refusals import Refusal
from firmware.table.reserve import Reserve

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.refusals import Code

_WARN_AT_FRACTION = const(5)

# After any of these, what someone had in mind would be a bet or a void of something else.
_PERIOD_ENDS = (
    commands.ROLL, commands.CLOSE, commands.NO_ROLL, commands.VOID,
    commands.SHAKE, commands.DRAW, commands.SETTLE, commands.MISDEAL,
)  # fmt: skip


class Table:
    """Outputs read `ledger`, and watch `journal.number` to learn that it has changed."""

    practice = False
    # The last `clock` since this start: its day and second, the clock's seconds, and its source.
    dated: tuple[int, int, int, int] | None = None
    room_for_setup = 0  # the free bytes that a waiting configuration is known to need

    def __init__(
        self, ledger: Ledger, journal: Journal, checkpoints: Checkpoints, clock: Clock
    ) -> None:
        self.journal = journal
        self.use(ledger)
        self.checkpoints = checkpoints
        self.clock = clock
        self.started_at = journal.number  # which names this start, as each is recorded
        self.period = journal.number  # the record that began this stretch of play
        # The switches as they stand, which the ledger follows as soon as there is room to say so.
        self.key_on = False
        self.door_open = False
        # A shaker has the last word on dice that are keyed while it works.
        self.guard: Callable[[Command], Code | None] | None = None
        # Takes the commands that come with a PIN, where the table has staff.
        self.pin_check: Callable[[Command, str], Refusal | None] | None = None
        self._note = Command()
        self._last_record_at = clock.seconds
        # Notes that found the journal full, one of each kind at most.
        self._postponed: dict[int, Command] = {}

    def use(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.reserve = Reserve(ledger.game)
        self.journal.keep_room_for(longest_bytes(ledger.config, ledger.outcomes))

    def is_supervised(self) -> bool:
        return self.key_on and not self.ledger.shift.lacks_approval()

    def forbids(self, command: Command) -> "Code | None":
        if self.door_open and command.kind < commands.FIRST_NOTE:
            return "door-open"
        ledger = self.ledger
        if not self.reserve.has_room(self.journal.free(), command, ledger):
            return "journal-full"
        key_on = self.key_on or ledger.status[KEY_ON]
        return ledger.lacks_authority(command, key_on) or ledger.forbids(command)

    def submit(self, command: Command) -> "Code | None":
        """Accept a command and return None, or change nothing and return the reason."""
        if reason := self.forbids(command):
            return reason
        ledger = self.ledger
        if self.key_on and not ledger.status[KEY_ON] and ledger.lacks_authority(command, False):
            # A full journal records a turn of the key only when a command depends on it.
            self._record(self._note.set(commands.KEY, commands.TABLE, 1))
        if self.guard and (reason := self.guard(command)):
            return reason
        if command.by:
            self.note_text(commands.BY, command.by)
        self._record(command)
        return None

    def attempt(self, command: Command) -> Refusal | None:
        """As `submit`, for a command from someone who must be told why not."""
        code = self.submit(command)
        slot = command.slot if command.kind in (commands.BET, commands.RESTAKE) else 0
        return self.ledger.game.explain(code, slot) if code else None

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
        if self.door_open or self.ledger.throw.is_being_keyed() or self.ledger.shift.bars_play():
            return False
        return self.journal.free() >= self.reserve.wagers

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
        if command.kind in _PERIOD_ENDS:
            self.period = journal.number
        elif command.kind == commands.CLOCK:
            self.dated = command.day, command.second, self.clock.seconds, command.source
