"""A shaker's throw that has begun and not yet counted. It is what forbids a second chance."""

from firmware import commands, const
from firmware.commands import Command
from firmware.words import words

NONE = 0
THROWN = 1
READ = 2  # the dice head has read it, and it waits for the dealer
INTERRUPTED = 3  # by a restart, so the dice may have been read

_STATE = const(0)
_REFUSAL = const(1)
_FACES = const(2)
_ENDINGS = (commands.ROLL, commands.SHAKE)
_ESCAPES = (commands.NO_ROLL, commands.DRAW, commands.MISDEAL, commands.VOID)


class Throw:
    def __init__(self) -> None:
        self.memory = words(_FACES + 3)

    def state(self) -> int:
        return self.memory[_STATE]

    def refusal(self) -> int:
        """Why the dice head would not read it, or 0."""
        return self.memory[_REFUSAL]

    def faces(self) -> tuple[int, ...]:
        return tuple(face for face in self.memory[_FACES:] if face)

    def forbids(self, command: Command, key_on: int) -> str | None:
        state = self.memory[_STATE]
        if state and command.kind == commands.CLOSE and command.source == commands.SHAKER:
            return "the last throw has not been counted"
        if state >= READ and command.kind in _ESCAPES and not key_on:
            return "the dice are down: to throw them out needs the supervisor's key"
        return None

    def follow(self, command: Command) -> None:
        memory = self.memory
        kind = command.kind
        if kind == commands.CLOSE and command.source == commands.SHAKER:
            memory[_STATE] = THROWN
            memory[_REFUSAL] = 0
        elif kind == commands.READING:
            memory[_STATE] = THROWN if command.fields[0] else READ
            for index in range(4):
                memory[_REFUSAL + index] = command.fields[index]
        elif kind == commands.BOOT and memory[_STATE] == THROWN:
            memory[_STATE] = INTERRUPTED
        elif kind in _ENDINGS or kind in _ESCAPES:
            memory[_STATE] = NONE
