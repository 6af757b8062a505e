"""A throw from its start to its count. It is what forbids a second chance, and a second count."""

from firmware import commands, const
from firmware.commands import Command
from firmware.games.blocks import cells

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code

# The state of a shaker's throw
NONE = 0
THROWN = 1
READ = 2  # the dice head has read it, and it waits for the dealer
INTERRUPTED = 3  # by a restart, so the dice may have been read
UNREAD = 4  # the dice head refused it, so the dealer has seen the dice

_STATE = const(0)
_REFUSAL = const(1)
_FACES = const(2)
_KEYING = const(5)  # a first die has shut betting, until its roll or a cancel
_COUNTED = const(6)  # the last roll's source and faces, while another input may yet report it
_CELLS = const(7)

_SHAKEN = const(-1)  # in place of those: no dice are a new throw until betting has closed again
_FACE_BITS = const(8)
_FACE_MASK = const(255)

_ENDINGS = (commands.ROLL, commands.SHAKE)
ESCAPES = (commands.NO_ROLL, commands.DRAW, commands.MISDEAL, commands.VOID)


class ThrowState:
    def __init__(self) -> None:
        self.memory = cells(_CELLS)

    def state(self) -> int:
        return self.memory[_STATE]

    def refusal(self) -> int:
        """Why the dice head would not read it, or 0."""
        return self.memory[_REFUSAL]

    def faces(self) -> tuple[int, ...]:
        return tuple(face for face in self.memory[_FACES:_KEYING] if face)

    def is_being_keyed(self) -> bool:
        return bool(self.memory[_KEYING])

    def needs_close(self) -> bool:
        """Whether dice that are entered now would be taken for the shaker's last throw."""
        return self.memory[_COUNTED] == _SHAKEN

    def wants_key(self, command: Command) -> "Code | None":
        return (
            "key-for-no-roll" if self.memory[_STATE] >= READ and command.kind in ESCAPES else None
        )

    def forbids(self, command: Command) -> "Code | None":
        memory = self.memory
        kind = command.kind
        if kind == commands.ROLL and memory[_COUNTED]:
            difference = memory[_COUNTED] ^ _report(command)
            is_echo = difference and not difference & _FACE_MASK
            return "counted-already" if is_echo or memory[_COUNTED] == _SHAKEN else None
        if kind == commands.BET and memory[_KEYING]:
            return "die-keyed"
        if kind == commands.CLOSE and command.source == commands.SHAKER and memory[_STATE]:
            return "throw-uncounted"
        return None

    def follow(self, command: Command) -> None:
        memory = self.memory
        kind = command.kind
        if kind in _ENDINGS:
            memory[_COUNTED] = _SHAKEN if memory[_STATE] else _report(command)
            memory[_STATE] = memory[_KEYING] = 0
        elif kind == commands.BET:
            if memory[_COUNTED] != _SHAKEN:
                memory[_COUNTED] = 0
        elif kind == commands.CLOSE:
            memory[_COUNTED] = memory[_KEYING] = 0
            if command.source == commands.SHAKER:
                memory[_STATE] = THROWN
                memory[_REFUSAL] = 0
        elif kind in ESCAPES:
            memory[_STATE] = memory[_COUNTED] = memory[_KEYING] = 0
        elif kind == commands.READING:
            memory[_STATE] = UNREAD if command.refusal else READ
            memory[_REFUSAL] = command.refusal
            memory[_FACES] = command.first
            memory[_FACES + 1] = command.second
            memory[_FACES + 2] = command.third
        elif kind == commands.BOOT and memory[_STATE] == THROWN:
            memory[_STATE] = INTERRUPTED
        elif kind == commands.FIRST_DIE:
            memory[_KEYING] = 1
        elif kind == commands.CANCEL:
            memory[_KEYING] = 0


def _report(roll: Command) -> int:
    """Who reported a roll, and below that the set of its faces."""
    return roll.source << _FACE_BITS | 1 << roll.first | 1 << roll.second
