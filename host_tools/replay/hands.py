"""Cuts a journal into hands. A hand's end counts only once no void can take it back."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from firmware import commands
from host_tools.errors import UserError
from host_tools.journal.events import events_of
from host_tools.replay.asia import AsiaFollower
from host_tools.replay.craps import CrapsFollower
from host_tools.replay.hand_overs import with_hand_overs
from host_tools.replay.model import Follower, Hand, Step, is_play
from host_tools.rules import Config
from host_tools.store.timeline import Entry, Gap

_FOLLOWERS: dict[str, Callable[[Config], Follower]] = {
    "craps": CrapsFollower,
    "crapless": CrapsFollower,
    "asia-poker": AsiaFollower,
}


def hands_of(journal: str, timeline: Iterable[Entry | Gap]) -> Iterator[Hand]:
    """Every record falls in exactly one hand's `items`. The last hand may be unfinished."""
    cut = _cut(_final_steps(timeline))
    return with_hand_overs(Hand(journal, number, items) for number, items in enumerate(cut, 1))


def _cut(items: Iterable[Step | Gap]) -> Iterator[list[Step | Gap]]:
    hand: list[Step | Gap] = []
    for item in items:
        # A new configuration starts a new game.
        if isinstance(item, Step) and item.kind == commands.CONFIG and any(map(is_play, hand)):
            yield hand
            hand = []
        hand.append(item)
        if isinstance(item, Step) and item.ends_hand:
            yield hand
            hand = []
    if hand:
        yield hand


def _final_steps(timeline: Iterable[Entry | Gap]) -> Iterator[Step | Gap]:
    follower: Follower | None = None
    held: deque[Step] = deque()
    for item in timeline:
        if isinstance(item, Entry):
            if item.record.kind == commands.CONFIG:
                follower = _follower_for(item)
            held.append(Step(item, events_of(item.record, item.config)))
            if follower:
                follower.follow(held[-1])
        elif follower:
            follower.lose_track()

        voidable = follower.first_voidable() if follower else None
        while held and (voidable is None or held[0].entry.number < voidable):
            yield held.popleft()
        if isinstance(item, Gap):
            yield item
    yield from held


def _follower_for(entry: Entry) -> Follower:
    try:
        return _FOLLOWERS[entry.config["game"]](entry.config)
    except (UserError, LookupError, TypeError, AttributeError):
        raise UserError(
            f"This release has no rules for the configuration of {entry.table} at record "
            f"{entry.number}. Update Lammer, or name another table with --table."
        ) from None
