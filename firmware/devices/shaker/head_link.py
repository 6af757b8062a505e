"""Asks the dice head about one throw, and believes only its answer to that question."""

from firmware import const
from firmware.board.clock import Clock, Timer
from firmware.devices.shaker import messages
from firmware.devices.shaker.messages import Wire

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import UART

_RETRY_MS = const(250)
_ARM_TRIES = const(4)
_READ_TRIES = const(24)
_LAST_REFUSAL = const(63)


class HeadLink:
    """After `arm` or `read`, poll until `waiting` is false; then `refusal` and `faces` stand."""

    def __init__(self, uart: "UART", clock: Clock, dice: int) -> None:
        self.waiting = False
        self.answered = False  # the last `greet`
        self.refusal = 0
        self.faces: tuple[int, ...] = ()
        self._wire = Wire(uart)
        self._dice = dice
        self._retry = Timer(clock)
        self._question = self._throw = self._tries = 0

    def arm(self, throw: int) -> None:
        self._ask(messages.ARM, throw, _ARM_TRIES)

    def read(self, throw: int) -> None:
        self._ask(messages.READ, throw, _READ_TRIES)

    def greet(self) -> None:
        """Ask about throw 0. There is none, so a head refuses at once and changes nothing."""
        self.answered = False
        self._wire.send(messages.READ, 0, self._dice)

    def cancel(self) -> None:
        self.waiting = False

    def poll(self) -> None:
        # Read even when nothing is asked, so that no old answer lies in wait.
        message = self._wire.receive()
        if message and message[0] == messages.ANSWER and not message[1]:
            self.answered = True
        if not self.waiting:
            return
        if message and message[1] == self._throw and self._answers(message):
            self.waiting = False
            self.refusal = message[2]
            self.faces = message[3 : 3 + self._dice]
        elif self._retry.fired():
            self._send()

    def _answers(self, message: tuple[int, ...]) -> bool:
        if self._question == messages.ARM:
            return message[0] == messages.ARMED
        if message[0] != messages.ANSWER or message[2]:
            return message[0] == messages.ANSWER and message[2] <= _LAST_REFUSAL
        faces, rest = message[3 : 3 + self._dice], message[3 + self._dice :]
        return min(faces) >= 1 and max(faces) <= 6 and not any(rest)

    def _ask(self, question: int, throw: int, tries: int) -> None:
        self.waiting = True
        self._question = question
        self._throw = throw
        self._tries = tries
        self._send()

    def _send(self) -> None:
        if not self._tries:
            self.waiting = False
            self.refusal = messages.NO_ANSWER
            return
        self._tries -= 1
        self._wire.send(self._question, self._throw, self._dice)
        self._retry.start(_RETRY_MS)
