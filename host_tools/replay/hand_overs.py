"""Ties hand-overs to the hand that caused them, since play does not wait for the dealer to pay."""

from collections import deque
from collections.abc import Iterable, Iterator

from firmware import commands, outcomes
from host_tools.journal.events import Event, place_of
from host_tools.replay.model import HAND_OVERS, Hand, Step

HANDS_SEARCHED = 20


def with_hand_overs(hands: Iterable[Hand]) -> Iterator[Hand]:
    """The same hands, each once its chips have changed hands or the search has ended."""
    waiting: deque[_Debts] = deque()
    key_on: Step | None = None
    for hand in hands:
        own = _Debts(hand)
        for step in hand.steps:
            if step.starts_game:  # a table takes a configuration only with nothing due
                yield from (debts.hand for debts in waiting)
                waiting.clear()
            elif step.kind == commands.KEY:
                key_on = step if step.entry.record.on else None
            elif step.kind in HAND_OVERS:
                own.is_reduced_by(step)
                for earlier in waiting:
                    earlier.note_later(step, key_on)
            own.incur(step)
        waiting.append(own)
        while waiting and (waiting[0].is_clear() or len(waiting) > HANDS_SEARCHED):
            yield waiting.popleft().hand
    yield from (debts.hand for debts in waiting)


class _Debts:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self._losers: set[tuple[int, str]] = set()
        self._stakes: set[tuple[int, str]] = set()  # to hand back

    def is_clear(self) -> bool:
        return not (self._losers or self._stakes or self.hand.unpaid)

    def incur(self, step: Step) -> None:
        """A wager on credits leaves the dealer nothing to do."""
        for settlement in _in_chips(step.settlements):
            place = settlement["spot"], settlement["wager"]
            if settlement["returned"]:
                self.hand.unpaid.add(place)
                self._stakes.add(place)
            else:
                self._losers.add(place)
        if step.kind in (commands.MISDEAL, commands.REFUND):
            self._stakes |= {(refund["spot"], refund["wager"]) for refund in _in_chips(step.events)}

    def is_reduced_by(self, step: Step) -> bool:
        """Strikes off what a hand-over settles."""
        if step.kind == commands.CLEAR:
            had_losers, self._losers = bool(self._losers), set()
            return had_losers
        record = step.entry.record
        place = place_of(record.slot, step.entry.config)
        by_way = {
            outcomes.TAKE: self._losers,
            outcomes.PAY: self.hand.unpaid,
            outcomes.HAND_BACK: self._stakes,
        }
        debts = [
            places
            for way, places in by_way.items()
            if place in places and (step.kind == commands.PAID or record.ways >> way & 1)
        ]
        for places in debts:
            places.remove(place)
        return bool(debts)

    def note_later(self, step: Step, key_on: Step | None) -> None:
        if not self.is_reduced_by(step):
            return
        afterwards = self.hand.afterwards
        shown_up_to = afterwards[-1].entry.number if afterwards else self.hand.last_record
        if key_on and key_on.entry.number > shown_up_to:
            afterwards.append(key_on)
        afterwards.append(step)


def _in_chips(events: list[Event]) -> list[Event]:
    return [event for event in events if "credit" not in event]
