"""Counts the chips at each place. It never works out which moves are due, as the table does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from firmware.outcomes import PAY, RESTORE, TAKE, WAYS
from host_tools.audit.findings import Wrong
from host_tools.audit.places import Place, place_in_words
from host_tools.output.money import dollars
from host_tools.rules import Outcome

NOTHING_DUE = "nothing due there"
# For each way: what a cent moved so brings the felt and the tray.
_GAINS = [[(at == to) - (at == from_) for at in ("felt", "tray")] for from_, to in WAYS]


class Move(NamedTuple):
    way: int
    place: Place
    cents: int

    def __str__(self) -> str:
        source, target = WAYS[self.way]
        return f"{dollars(self.cents)} from {source} to {target} at {place_in_words(self.place)}"


@dataclass(slots=True)
class Count:
    """One place since it was last square."""

    felt: int  # what lies there
    tray: int = 0  # what the moves have brought the tray
    settled: int = 0  # what the standing settlements bring it
    losing: int = 0  # no more than the losing stakes that wait; it serves only the order of paying
    held: bool = False

    def distance(self, live: int) -> int:
        """The fewest cents that must move to make it square."""
        felt, tray = self.felt - live, self.tray - self.settled
        return (abs(felt) + abs(tray) + abs(felt + tray)) // 2


class Chips:
    """A place is square when the felt holds its live stake and the tray what was settled.

    A place in doubt has no count. Nothing is judged there until the table calls it square, which
    is also why one wrong move is one finding.
    """

    def __init__(self, places: Iterable[Place], live_stake: Callable[[Place], int]) -> None:
        self._live_stake = live_stake
        self.counts = {place: Count(live_stake(place)) for place in places}

    def doubt(self, place: Place) -> None:
        self.counts.pop(place, None)

    def is_held(self, place: Place) -> bool:
        return place in self.counts and self.counts[place].held

    def losers(self) -> list[Place]:
        return [place for place, count in self.counts.items() if count.losing > 0]

    def debtors(self, spot: int) -> list[Place]:
        """Where the tray is short, and by chips that the player has."""
        return [
            place
            for place, count in self.counts.items()
            if place[0] == spot
            and count.settled - count.tray > max(count.felt - self._live_stake(place), 0)
        ]

    def any_due(self) -> bool:
        return any(count.distance(self._live_stake(place)) for place, count in self.counts.items())

    def post(self, outcome: Outcome, held: bool) -> None:
        """The game has played the outcome's record, so the live stake is the new one."""
        count = self.counts.get((outcome.spot, outcome.wager))
        if count is None or outcome.type == "refund":
            return
        sign = 1 if outcome.type == "settlement" else -1
        count.settled += sign * (outcome.stake - outcome.returned)
        if outcome.returned:
            count.held = sign > 0 and (held or count.held)
        else:
            count.losing += sign * outcome.stake

    def review(self, place: Place) -> None:
        """Once a record is done with a place: what is not on the felt cannot wait to be taken."""
        if count := self.counts.get(place):
            live = self._live_stake(place)
            if count.felt == live and count.tray == count.settled:
                self.counts[place] = Count(live)
            elif count.losing > count.felt - live:
                count.losing = min(count.losing, max(count.felt - live, 0))

    def move(self, move: Move) -> Wrong | None:
        way, place, cents = move
        count = self.counts.get(place)
        if count is None:
            return None
        felt, tray = _GAINS[way]
        if count.felt + felt * cents < 0:
            return f"no more from the felt than the {dollars(count.felt)} there", str(move)
        live = self._live_stake(place)
        before = count.distance(live)
        count.felt += felt * cents
        count.tray += tray * cents
        count.held &= way != PAY
        if way in (TAKE, RESTORE):
            count.losing += felt * cents
        if count.distance(live) > before:
            return "no move beyond what is owed" if before else NOTHING_DUE, str(move)
        return None

    def stake(self, place: Place, more: int) -> bool:
        """Returns whether the player took back chips from a stake that was not all there."""
        count = self.counts.get(place)
        if count is None:
            return False
        count.felt += more
        return more < 0 and count.felt < self._live_stake(place)

    def call_square(self, place: Place) -> Iterator[Wrong]:
        """The table says that nothing is due there. Right or wrong, the count starts afresh."""
        live = self._live_stake(place)
        if (count := self.counts.get(place)) and count.distance(live):
            found = f"{_in_words(count.felt, count.tray)} at {place_in_words(place)}"
            yield f"{_in_words(live, count.settled)}, once nothing is due", found
        self.counts[place] = Count(live)


def _in_words(felt: int, tray: int) -> str:
    gain = f"{dollars(abs(tray))} {'down' if tray < 0 else 'up'}" if tray else "unchanged"
    return f"{dollars(felt)} on the felt and the tray {gain}"
