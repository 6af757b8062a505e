"""A dice shaker as its camera and its sense input see it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Dome:
    """A shake brings the dice that were set as `next_frames` into view."""

    def __init__(self, now: "Callable[[], int]") -> None:
        self._now = now  # in milliseconds
        self.frames: list[bytearray] = []  # the camera sees these in turn
        self.next_frames: list[bytearray] = []
        self.shakes = 0
        # Faults: dice that do not move, a motor with no supply, and a driver that stays on.
        self.jammed = False
        self.unplugged = False
        self.welded = False
        self._powered = False
        self._shot = 0

    def follow(self, driven: bool) -> bool:
        """Take the level of the motor's pin, and return whether the motor has power."""
        powered = (driven or self.welded) and not self.unplugged
        if self._powered and not powered:
            self.shake()
        self._powered = powered
        return powered

    def shake(self) -> None:
        self.shakes += 1
        if self.next_frames and not self.jammed:
            self.frames, self.next_frames = self.next_frames, []

    def snapshot(self) -> bytearray:
        self._shot = (self._shot + 1) % len(self.frames)
        return self.frames[self._shot]
