"""Answers the controller: once a throw, and only when successive frames agree."""

from firmware import const
from firmware.camera.reader import Reader
from firmware.camera.saved_frames import SavedFrames
from firmware.devices.shaker import messages
from firmware.devices.shaker.messages import Wire

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_FRAMES_TO_AGREE = const(3)
_MOST_FRAMES = const(12)

# The dice have moved if this many points of a coarse grid have changed by this many grey levels.
_GRID_COLUMNS = const(64)
_CHANGED_POINTS = const(6)
_CHANGE = const(48)


class Head:
    """`camera` returns a fresh greyscale frame of the reader's size."""

    def __init__(
        self, wire: Wire, camera: "Callable[[], bytearray]", reader: Reader, width: int, height: int
    ) -> None:
        self._wire = wire
        self._camera = camera
        self._reader = reader
        self._saved = SavedFrames(width, height)
        step = max(width // _GRID_COLUMNS, 1)
        self._rows = range(0, width * height, width * step)
        self._columns = range(0, width, step)
        self._before = bytearray(len(self._rows) * len(self._columns))
        self._throw = -1
        self._dice = 0  # while a reading is under way
        self._answer: tuple[int, ...] = ()
        self._latest: tuple[int, ...] = ()
        self._frames = self._agreeing = 0

    def step(self) -> None:
        """Hear one message, or read one frame, or save a part of the last one."""
        message = self._wire.receive()
        if message and message[0] == messages.ARM:
            self._arm(message[1])
        elif message and message[0] == messages.READ and 1 <= message[2] <= 3:
            self._ask(message[1], message[2])
        elif self._dice:
            self._read_frame()
        else:
            self._saved.step()

    def _arm(self, throw: int) -> None:
        # A repeated request must not take a second look, which might be of moving dice.
        if throw != self._throw:
            self._throw = throw
            self._dice = 0
            self._answer = ()
            self._saved.give_up()
            self._compare(self._camera(), keep=True)
        self._wire.send(messages.ARMED, throw)

    def _ask(self, throw: int, dice: int) -> None:
        if throw != self._throw:
            self._wire.send(messages.ANSWER, throw, messages.NOT_ARMED)
        elif self._answer:
            self._wire.send(messages.ANSWER, throw, *self._answer)
        elif not self._dice:
            self._dice = dice
            self._latest = ()
            self._frames = self._agreeing = 0

    def _read_frame(self) -> None:
        frame = self._camera()
        refusal = self._reader.read(frame, self._dice)
        seen = (refusal,) if refusal else (0,) + tuple(self._reader.faces[: self._dice])
        self._agreeing = self._agreeing + 1 if seen == self._latest else 1
        self._latest = seen
        self._frames += 1
        if not refusal and self._agreeing == _FRAMES_TO_AGREE:
            moved = self._compare(frame, keep=False) >= _CHANGED_POINTS
            self._finish(seen if moved else (messages.NOT_MOVED,), frame)
        elif self._frames == _MOST_FRAMES:
            self._finish((refusal or messages.UNSTEADY,), frame)

    def _finish(self, answer: tuple[int, ...], frame: bytearray) -> None:
        self._dice = 0
        self._answer = answer
        self._wire.send(messages.ANSWER, self._throw, *answer)
        self._saved.begin(self._throw, answer, frame)

    def _compare(self, frame: bytearray, keep: bool) -> int:
        """How many points of the grid differ from the frame that was kept."""
        before = self._before
        changed = point = 0
        for row in self._rows:
            for column in self._columns:
                changed += abs(frame[row + column] - before[point]) > _CHANGE
                if keep:
                    before[point] = frame[row + column]
                point += 1
        return changed
