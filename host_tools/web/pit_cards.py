"""One card of the pit view for each table: what it says now, or else what its records last said."""

import time
from collections import Counter
from dataclasses import dataclass, field, replace

from firmware import faults
from host_tools.audit.findings import Report as Audit
from host_tools.report import Figures
from host_tools.report.exceptions import RUN_OF_VOIDS, RUN_SECONDS, Exceptions, exception_in_words
from host_tools.report.namesakes import title_of
from host_tools.report.position import Position
from host_tools.sign import GAME_TITLES
from host_tools.web.alarm_log import LOST_LINK
from host_tools.web.pit_alarms import Span, span_of
from host_tools.web.pit_books import Day
from host_tools.web.pit_titles import Postings, titled
from host_tools.web.site import LiveTable, Site, wagers_in

_MOST_HELD = 3


@dataclass
class Card:
    name: str
    journal: str = ""  # its key's ID, where another table has its name
    link: str = "Not connected"
    is_served: bool = False  # this server has a line to it, and so a sign
    is_live: bool = False  # its figures are the table's own, and not the database's
    game: str = ""
    headline: str = ""
    trouble: str | None = None  # why it is out of reach
    alarms: list[Span] = field(default_factory=list)  # the host's own that stand
    history: list[Span] = field(default_factory=list)  # every alarm, the journals' too
    position: Position | None = None
    debts: dict[int, int] = field(default_factory=dict)  # by spot
    shift: str = ""  # what a table with shifts says of its own
    alerts: list[str] = field(default_factory=list)
    fill_percent: int | None = None
    today: Figures | None = None
    audits: list[Audit] = field(default_factory=list)  # one for each journal that it has had

    @property
    def title(self) -> str:
        return title_of(self.name, self.journal) if self.journal else self.name

    @property
    def faults(self) -> list[str]:
        return faults.titles(self.position.faults) if self.position else []

    @property
    def is_only_history(self) -> bool:
        """Such as a port at which a table has since been found."""
        return not (self.is_served or self.position or self.audits or self.alarms)

    @property
    def finding_count(self) -> int:
        return sum(each.finding_count for each in self.audits)

    @property
    def audit_errors(self) -> list[str]:
        return [error for each in self.audits for error in each.errors]

    @property
    def needs_attention(self) -> bool:
        troubles = (
            self.alarms,
            self.alerts,
            self.debts,
            self.faults,
            self.finding_count,
            self.audit_errors,
        )
        is_lost = self.is_served and not self.is_live
        return any(troubles) or is_lost


def cards_of(site: Site, day: Day | None, audits: list[Audit]) -> list[Card]:
    """In the order of their names. `audits` are those of journals."""
    today = day.report if day else None
    cards: dict[tuple[str, str], Card] = {}
    tables = site.tables()
    shared = {each.name for each in tables if site.title(each) != each.name}
    shared |= today.shared_names if today else set()

    def card(name: str, key_id: str | None) -> Card:
        key = name, key_id if key_id and name in shared else ""
        return cards.setdefault(key, Card(*key))

    for audit in audits:
        card(audit.table or f"Journal {audit.key_id}", audit.key_id).audits.append(audit)
    if day:
        for key_id, position in day.report.positions.items():
            its = card(day.report.names[key_id], key_id)  # the newest journal comes last
            its.position, its.debts = position, position.debts
            watch = day.watches[key_id]
            its.alerts = _alerts(day.report.watched[key_id], watch.postings)
            its.history = [replace(each, is_watched=False) for each in its.history] + watch.spans
    names = dict(today.names) if today else {}
    for table in tables:
        if not site.has_left(table):
            _show_live(card(table.name, table.key_id), table)
            names |= {table.key_id: table.name} if table.key_id else {}
    ports = {each.port for each in tables}
    for alarm in site.alarm_log.alarms:
        at, span = alarm.table, span_of(alarm)
        its = card(names.get(at.key_id or "", at.name), at.key_id)
        # A table that has been taken off this server is no longer expected to answer.
        span.is_watched = alarm.text != LOST_LINK or at.port in ports or its.is_served
        its.history.append(span)
        its.alarms += [span] if span.stands else []
    for each in cards.values():
        if each.position and each.position.door_open:
            each.alerts.insert(0, f"The door {'is' if each.is_live else 'was last seen'} open.")
        if today and each.position:
            figures = today.journals if each.journal else today.tables
            each.today = figures.get(each.journal or each.name, Figures())
    return [cards[key] for key in sorted(cards)]


def _alerts(watched: Exceptions, postings: Postings) -> list[str]:
    held = titled(watched.held[:_MOST_HELD], postings)
    alerts = [f"A {exception_in_words(win)}." for win in held]
    if watched.held[_MOST_HELD:]:
        alerts.append(f"{len(watched.held)} held wins wait in all.")
    if watched.has_run_of_voids(int(time.time())):
        alerts.append(f"A run of voids: {RUN_OF_VOIDS} or more in {RUN_SECONDS // 60} minutes.")
    return alerts


def _show_live(card: Card, table: LiveTable) -> None:
    view, config = table.view, table.config
    card.is_served = True
    card.game = GAME_TITLES.get(config["game"], "") if config else ""
    if not table.connected:
        card.link, card.trouble = "Out of reach", table.trouble
        return
    card.link = "Connected" if view else "Locked"
    if view is None:
        return
    card.is_live, card.headline = True, view["headline"]
    card.fill_percent = 100 * (view["size"] - view["free"]) // view["size"]
    stakes = [wager.stake for wager in wagers_in(view)]
    balances = Counter(dict(enumerate(view["credits"], 1)))
    card.position = Position(card.name, balances, len(stakes), sum(stakes), view["faults"])
    card.position.door_open = bool(view["door"])
    debts = {spot: cents for spot, cents in enumerate(view.get("debts", []), 1) if cents}
    card.debts = debts or card.position.debts  # release 0.1.0 tells only of credits
    if shift := view.get("shift"):
        card.position.dealer = shift["dealer"]
        opening = {True: "open", False: "closed"}.get(shift["open"])
        limits = shift["limits"] != "standard" and f"{shift['limits']} limits"
        card.shift = ", ".join(filter(None, (opening, limits)))
