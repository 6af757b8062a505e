"""What has happened to each spot's player since they sat down, read from the table's records."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from firmware import commands, outcomes
from firmware.cards import DEALER
from firmware.games.game import VOID_DEPTH
from host_tools.journal.entries import Entry
from host_tools.journal.events import CASHIER, Event, kind_of, place_of

_WAGER_EVENTS = (*outcomes.TYPES, "restake")
_STARTS = (commands.SHAKE, commands.DRAW)


class Showdown(NamedTuple):
    """The end of a seat's round. Cards that were never entered are None."""

    settlements: list[Event]
    own: list[int] | None
    dealers: list[int] | None


@dataclass(frozen=True)
class Visit:
    """Each event has `cause`, the kind of its record."""

    left_at: int = 0  # the record of the spot's last cash-out
    has_bought_in: bool = False  # since then
    last: Mapping[str, Event] = field(default_factory=dict)  # each wager's last outcome
    news: tuple[Event, ...] = ()  # what there is still to tell of its wagers
    notices: tuple[Event, ...] = ()  # and of the spot: voids, write-offs, hand pays and wins
    showdown: Showdown | None = None


class Visits:
    """A visit is replaced and never changed, so that another thread can read it."""

    def __init__(self) -> None:
        self._visits: dict[int, Visit] = {}
        self._due: Counter[tuple[int, str]] = Counter()
        self._in_chips: dict[tuple[int, str], bool] = {}  # as a restake does not say
        self._bet_at: dict[tuple[int, str], int] = {}  # the record of each wager's last bet
        self._hands: dict[int, list[int]] = {}
        self._earlier_hands: deque[dict[int, list[int]]] = deque(maxlen=VOID_DEPTH)

    def at(self, spot: int) -> Visit:
        return self._visits.get(spot, Visit())

    def due(self, spot: int, wager: str) -> int:
        """The cents in chips that the dealer has yet to give. Below 0, they are yet to be taken."""
        return self._due[spot, wager]

    def is_left_over(self, spot: int, wager: str) -> bool:
        """Whether its last bet came before the spot's last cash-out."""
        return self._bet_at.get((spot, wager), 0) < self.at(spot).left_at

    def take(self, entry: Entry, events: list[Event]) -> None:
        record = entry.record
        events = [each | {"cause": kind_of(record)} for each in events]
        was_due = self._due.copy()
        self._count_chips(entry, events)
        for spot in range(1, entry.config["spots"] + 1):
            own = [each for each in events if each.get("spot") == spot]
            visit = self._told(self._moved_on(spot, entry), entry, spot, own)
            self._visits[spot] = _with_wins(visit, entry.number, own, was_due)
        match record.kind:
            case commands.BET:
                self._bet_at[place_of(record.slot, entry.config)] = entry.number
            case commands.HAND:
                self._hands[record.seat] = record.cards()
            case commands.SETTLE:
                self._earlier_hands.append(self._hands)
                self._hands = {}
            case commands.MISDEAL:
                self._hands = {}
            case commands.VOID:
                self._hands = self._earlier_hands.pop() if self._earlier_hands else {}

    def _count_chips(self, entry: Entry, events: list[Event]) -> None:
        record = entry.record
        for each in events:
            if each["type"] not in _WAGER_EVENTS:
                continue
            place = each["spot"], each["wager"]
            if each["type"] == "restake":
                cents = each["was"] - each["stake"]
            else:
                self._in_chips[place] = not each.get("credit")
                cents = each.get("returned", each["stake"])
            if self._in_chips.get(place):
                self._due[place] += -cents if each["type"] == "reversal" else cents
        if record.kind == commands.BET:
            self._in_chips[place_of(record.slot, entry.config)] = record.source != commands.TERMINAL
        elif record.kind == commands.PAID:
            self._due[place_of(record.slot, entry.config)] = 0
        else:
            # A move never counts past 0: what made it due may be older than the records read.
            for way, slot, cents in record.moves:
                place = place_of(slot, entry.config)
                source, target = outcomes.WAYS[way]
                if target == "player" and self._due[place] > 0:
                    self._due[place] = max(0, self._due[place] - cents)
                elif source == "player" and self._due[place] < 0:
                    self._due[place] = min(0, self._due[place] + cents)

    def _moved_on(self, spot: int, entry: Entry) -> Visit:
        """The visit, less what this record puts out of date."""
        visit, record = self.at(spot), entry.record
        if record.kind in CASHIER and record.spot == spot:
            # One who loses everything leaves without a cash-out, so a buy-in starts afresh too.
            is_buy_in = record.kind == commands.BUY_IN
            return Visit(visit.left_at if is_buy_in else entry.number, has_bought_in=is_buy_in)
        if record.kind == commands.CLOSE_TABLE:
            return Visit(visit.left_at)
        if record.kind == commands.BET:
            at, wager = place_of(record.slot, entry.config)
            if at == spot:
                news = tuple(each for each in visit.news if each["wager"] != wager)
                return replace(visit, news=news, notices=(), showdown=None)
        if record.kind in _STARTS:
            news = tuple(each for each in visit.news if self.due(spot, each["wager"]))
            return replace(visit, news=news, notices=(), showdown=None)
        if record.kind in (commands.ROLL, commands.SETTLE):
            # The right result follows a void at once, so what was taken back outlasts it by one.
            kept = (each for each in visit.notices if each.get("taken") and "is_old" not in each)
            return replace(visit, notices=tuple(each | {"is_old": True} for each in kept))
        return visit

    def _told(self, visit: Visit, entry: Entry, spot: int, events: list[Event]) -> Visit:
        kind = entry.record.kind
        for event in events:
            if event["type"] in _WAGER_EVENTS:
                news = [
                    each
                    for each in visit.news
                    if each["wager"] != event["wager"] or each["cause"] == event["cause"] == "void"
                ]
                last = {} if event["type"] == "restake" else {event["wager"]: event}
                visit = replace(visit, news=(*news, event), last={**visit.last, **last})
            if event["type"] == "reversal":
                visit = replace(visit, showdown=None)
            elif event["type"] in ("write-off", "hand-pay"):
                others = (each for each in visit.notices if each["type"] != event["type"])
                visit = replace(visit, notices=(*others, event))
        if events and kind in (commands.SETTLE, commands.SURRENDER):
            showdown = Showdown(events, self._hands.get(spot), self._hands.get(DEALER))
            visit = replace(visit, showdown=showdown)
        elif kind == commands.VOID:
            run = [each for each in visit.notices if "count" in each and "is_old" not in each]
            taken = [each for each in events if each["type"] == "reversal" and each["returned"]]
            void = {
                "type": "void",
                "count": 1 + sum(each["count"] for each in run),
                "taken": taken + [win for each in run for win in each["taken"]],
            }
            others = (each for each in visit.notices if each["type"] != "void")
            visit = replace(visit, notices=(void, *others))
        return visit


def _with_wins(
    visit: Visit, number: int, events: list[Event], was_due: Counter[tuple[int, str]]
) -> Visit:
    """A win ends a void's notice. Its own is read against the balance, so it goes as that moves."""
    if not any(each["type"] in _WAGER_EVENTS for each in events):
        return visit
    wins = [each for each in events if each["type"] == "settlement" and each["returned"]]
    outdated = ("win", "void") if wins else ("win",)
    notices = [each for each in visit.notices if each["type"] not in outdated]
    if wins:
        credited = sum(each["returned"] for each in wins if each.get("credit"))
        repaid = sum(
            min(each["returned"], max(0, -was_due[each["spot"], each["wager"]]))
            for each in wins
            if not each.get("credit")
        )
        notices.append({"type": "win", "number": number, "credited": credited, "repaid": repaid})
    return replace(visit, notices=tuple(notices))
