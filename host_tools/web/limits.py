"""How much, and how often, a browser may send."""

import time
from collections.abc import Callable

MAX_MESSAGE_BYTES = 2048  # of a socket's message, or of a form
_MOST_ADDRESSES = 1024
_THE_REST = "all the rest"


class Allowance:
    """A token bucket: `burst` turns at once, and then `per_second`."""

    def __init__(
        self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._left = float(burst)
        self._counted_at = clock()

    def take(self) -> bool:
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> bool:
        """Whether it is then full."""
        self._left = min(self._burst, self._left + 1)
        return self._left == self._burst


class Guesses:
    """Five tries at a secret from each address, and then two a minute."""

    def __init__(self) -> None:
        self._by_address: dict[str, Allowance] = {}

    def take(self, address: str) -> bool:
        if address not in self._by_address and len(self._by_address) >= _MOST_ADDRESSES:
            address = _THE_REST
        return self._by_address.setdefault(address, Allowance(5, 1 / 30)).take()

    def forgive(self, address: str) -> None:
        """Only the right guess, or one's own password would buy more tries at another's."""
        allowance = self._by_address.get(address) or self._by_address.get(_THE_REST)
        if allowance and allowance.give_back():
            self._by_address.pop(address, None)
