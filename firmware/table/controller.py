"""One pass over a playing table's parts."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.board.clock import Clock


class Controller:
    """`steps` run in order on every pass, and `chores` once a second. None of them may wait.

    A step returns a true value if it may have more to do at once.
    """

    def __init__(
        self,
        clock: "Clock",
        steps: "list[Callable[[], object]]",
        chores: "list[Callable[[], None]]",
    ) -> None:
        self._clock = clock
        self._steps = steps
        self._chores = chores
        self._chores_done = 0
        self._second = -1

    def step(self) -> bool:
        """Returns whether to come round again without sleeping."""
        clock = self._clock
        clock.tick()
        busy = False
        for step in self._steps:
            if step():
                busy = True
        if self._second != clock.seconds:
            # One chore a pass, so that together they make no long one.
            self._chores[self._chores_done]()
            self._chores_done = (self._chores_done + 1) % len(self._chores)
            if not self._chores_done:
                self._second = clock.seconds
            busy = True
        return busy
