"""A dice shaker as its camera and its sense input see it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Dome:
    """The dice that were set as `next_frames` come into view once the motor has stopped.

    A coasting motor is a generator, so it lights the optocoupler across it until it is too slow.
    """

    def __init__(self, now: "Callable[[], int]") -> None:
        self._now = now  # in milliseconds
        self.frames: list[bytearray] = []  # the camera sees these in turn
        self.next_frames: list[bytearray] = []
        self.shakes = 0
        self.coast_ms = 0
        self.sensed_percent = 67  # of the coast: the optocoupler needs about 4 of the 12 V
        # Faults: dice that do not move, a motor with no supply, and a driver that stays on.
        self.jammed = False
        self.unplugged = False
        self.welded = False
        self._powered = False
        self._off_at: int | None = None  # while it coasts
        self._shot = 0

    def follow(self, driven: bool) -> bool:
        """Take the level of the motor's pin, and return whether the optocoupler is lit."""
        powered = (driven or self.welded) and not self.unplugged
        if powered:
            self._off_at = None
        elif self._powered:
            self.shakes += 1
            self._off_at = self._now()
        self._powered = powered
        return powered or self._coasted_ms() < self.coast_ms * self.sensed_percent // 100

    def shake(self) -> None:
        """By hand."""
        self.shakes += 1
        self._land()

    def snapshot(self) -> bytearray:
        self._coasted_ms()
        self._shot = (self._shot + 1) % len(self.frames)
        return self.frames[self._shot]

    def _coasted_ms(self) -> int:
        """How much of its coast is behind it. At the end of it the dice land."""
        if self._off_at is not None:
            if (coasted := self._now() - self._off_at) < self.coast_ms:
                return coasted
            self._off_at = None
            self._land()
        return self.coast_ms

    def _land(self) -> None:
        if self.next_frames and not self.jammed:
            self.frames, self.next_frames = self.next_frames, []
