"""Cuts a journal into hands. A hand's end counts only once no void can take it back."""

from collections.abc import Callable, Iterable, Iterator

from firmware import commands
from host_tools.errors import UserError
from host_tools.journal.events import events_of
from host_tools.journal.standing import fates_of
from host_tools.replay.asia import AsiaFollower
from host_tools.replay.craps import CrapsFollower
from host_tools.replay.follower import Follower
from host_tools.replay.hand_overs import with_hand_overs
from host_tools.replay.model import Hand, Step, is_play
from host_tools.rules import Config
from host_tools.store.timeline import Entry, Gap

_FOLLOWERS: dict[str, Callable[[Config], Follower]] = {
    "craps": CrapsFollower,
    "crapless": CrapsFollower,
    "asia-poker": AsiaFollower,
}


def hands_of(journal: str, timeline: Iterable[Entry | Gap]) -> Iterator[Hand]:
    """Every record falls in exactly one hand's `items`. The last hand may be unfinished."""
    cut = _cut(_steps(timeline))
    return with_hand_overs(Hand(journal, number, items) for number, items in enumerate(cut, 1))


def _cut(items: Iterable[Step | Gap]) -> Iterator[list[Step | Gap]]:
    """A hand's play and its hand-overs are all under one configuration."""
    ended: list[Step | Gap] = []
    hand: list[Step | Gap] = []
    for item in items:
        if isinstance(item, Step) and item.starts_game:
            if ended and not any(map(is_play, hand)):
                ended, hand = [], ended + hand  # the last payouts, and the restart
            if any(map(is_play, hand)):
                yield from filter(None, (ended, hand))
                ended, hand = [], []
        hand.append(item)
        if isinstance(item, Step) and item.ends_hand:
            yield from filter(None, [ended])
            ended, hand = hand, []
    yield from filter(None, (ended, hand))


def _steps(timeline: Iterable[Entry | Gap]) -> Iterator[Step | Gap]:
    follower: Follower | None = None
    config: Config | None = None
    for fate in fates_of(timeline):
        if isinstance(fate, Gap):
            if follower:
                follower.lose_track()
            yield fate
            continue
        entry = fate.entry
        events = events_of(entry.record, entry.config)
        step = Step(entry, events, voided_by=fate.voided_by, takes_back=fate.takes_back)
        if follower is None or step.kind == commands.CONFIG or entry.config != config:
            earlier = follower
            follower, config, step.starts_game = _follower_for(entry), entry.config, True
            if step.kind != commands.CONFIG:  # that record is lost, and the game is under way
                follower.lose_track()
            elif entry.number > 1 and entry.record.version > 1:  # release 0.1.0 reset the puck
                follower.go_on_from(earlier)
        follower.follow(step)
        yield step


def _follower_for(entry: Entry) -> Follower:
    try:
        return _FOLLOWERS[entry.config["game"]](entry.config)
    except (UserError, LookupError, TypeError, AttributeError):
        raise UserError(
            f"This release has no rules for the configuration of {entry.table} at record "
            f"{entry.number}. Update Lammer, or name another table with --table."
        ) from None
