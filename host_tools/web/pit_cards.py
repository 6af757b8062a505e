"""One card of the pit view for each table: what it says now, or else what its records last said."""

import time
from collections import Counter
from dataclasses import dataclass, field

from firmware import faults
from host_tools.audit.findings import Report as Audit
from host_tools.report import Figures, Report
from host_tools.report.exceptions import RUN_OF_VOIDS, RUN_SECONDS, Exceptions, exception_in_words
from host_tools.report.namesakes import title_of
from host_tools.report.position import Position
from host_tools.sign import GAME_TITLES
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
    alarms: list[str] = field(default_factory=list)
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


def cards_of(site: Site, today: Report | None, audits: list[Audit]) -> list[Card]:
    """In the order of their names. `audits` are those of journals."""
    cards: dict[tuple[str, str], Card] = {}
    tables = site.tables()
    shared = {each.name for each in tables if site.title(each) != each.name}
    shared |= today.shared_names if today else set()

    def card(name: str, key_id: str | None) -> Card:
        key = name, key_id if key_id and name in shared else ""
        return cards.setdefault(key, Card(*key))

    for audit in audits:
        card(audit.table or f"Journal {audit.key_id}", audit.key_id).audits.append(audit)
    if today:
        for key_id, position in today.positions.items():
            its = card(today.names[key_id], key_id)  # the newest journal comes last
            its.position, its.debts = position, position.debts
            its.alerts = _alerts(today.watched[key_id])
    for table in tables:
        if not table.key_id or table is site.table(table.key_id):  # not a port that it has left
            _show_live(card(table.name, table.key_id), table)
    for each in cards.values():
        if each.position and each.position.door_open:
            each.alerts.append(f"The door {'is' if each.is_live else 'was last seen'} open.")
        if today and each.position:
            figures = today.journals if each.journal else today.tables
            each.today = figures.get(each.journal or each.name, Figures())
    return [cards[key] for key in sorted(cards)]


def _alerts(watched: Exceptions) -> list[str]:
    alerts = [f"A {exception_in_words(win)}." for win in watched.held[:_MOST_HELD]]
    if watched.held[_MOST_HELD:]:
        alerts.append(f"{len(watched.held)} held wins wait in all.")
    if watched.has_run_of_voids(int(time.time())):
        alerts.append(f"A run of voids: {RUN_OF_VOIDS} or more in {RUN_SECONDS // 60} minutes.")
    return alerts


def _show_live(card: Card, table: LiveTable) -> None:
    view, config = table.view, table.config
    card.is_served = True
    card.game = GAME_TITLES.get(config["game"], "") if config else ""
    card.alarms = list(table.alarms)
    if not table.connected:
        card.link = "Out of reach"
        card.alarms += [table.trouble] if table.trouble else []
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
