"""Commands on their way from any thread to the one that holds a table's link."""

import threading
from collections import deque
from concurrent.futures import Future

from host_tools.link.client import Link, LinkLost

_NOT_SENT = "The table is not connected. The command was not sent."


class OutcomeUnknown(LinkLost):
    def __init__(self) -> None:
        super().__init__(
            "The link failed, and the table may or may not have carried out the command. "
            "Check its status before you repeat it."
        )


class Orders:
    """Nothing waits for a later session: by then a bet or a roll would mean something else."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._is_open = False
        self._waiting: deque[tuple[str, Future[str | None]]] = deque()

    def place(self, line: str) -> "Future[str | None]":
        """The result is the table's refusal or None. It raises LinkLost or OutcomeUnknown."""
        result: Future[str | None] = Future()
        with self._lock:
            if self._is_open:
                self._waiting.append((line, result))
                return result
        result.set_exception(LinkLost(_NOT_SENT))
        return result

    def open(self) -> None:
        with self._lock:
            self._is_open = True

    def close(self) -> None:
        with self._lock:
            self._is_open = False
        while self._waiting:
            _, result = self._waiting.popleft()
            if result.set_running_or_notify_cancel():
                result.set_exception(LinkLost(_NOT_SENT))

    def carry_out(self, link: Link) -> bool:
        """Returns whether any were waiting."""
        count = len(self._waiting)
        for _ in range(count):
            line, result = self._waiting.popleft()
            if not result.set_running_or_notify_cancel():
                continue
            try:
                result.set_result(link.command(line))
            except Exception:
                result.set_exception(OutcomeUnknown())
                raise
        return count > 0
