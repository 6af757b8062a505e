"""One card of the pit view for each table: what it says now, or else what its records last said."""

from collections import Counter
from dataclasses import dataclass, field

from firmware import faults
from host_tools.audit.findings import Report as Audit
from host_tools.report import Figures, Report
from host_tools.report.position import Position
from host_tools.sign import GAME_TITLES
from host_tools.web.site import LiveTable, wagers_in


@dataclass
class Card:
    name: str
    link: str = "Not connected"
    is_served: bool = False  # this server has a line to it, and so a sign
    is_live: bool = False  # its figures are the table's own, and not the database's
    game: str = ""
    headline: str = ""
    alarms: list[str] = field(default_factory=list)
    position: Position | None = None
    fill_percent: int | None = None
    today: Figures | None = None
    audits: list[Audit] = field(default_factory=list)  # one for each journal that it has had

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
        troubles = self.alarms, self.faults, self.finding_count, self.audit_errors
        is_lost = self.is_served and not self.is_live
        return any(troubles) or is_lost or bool(self.position and self.position.debts)


def cards_of(tables: list[LiveTable], today: Report | None, audits: list[Audit]) -> list[Card]:
    """In the order of their names. `audits` are those of journals."""
    cards: dict[str, Card] = {}

    def card(name: str) -> Card:
        return cards.setdefault(name, Card(name))

    for position in today.positions.values() if today else ():
        card(position.table).position = position  # a table's newest journal comes last
    for audit in audits:
        card(audit.table or f"Journal {audit.key_id}").audits.append(audit)
    for table in tables:
        is_taken = card(table.name).is_served
        name = f"{table.name} ({table.key_id})" if is_taken else table.name
        _show_live(card(name), table)
    for each in cards.values():
        if today and each.position:
            each.today = today.tables.get(each.name, Figures())
    return [cards[name] for name in sorted(cards)]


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
    card.alarms += ["The door is open."] if view["door"] else []
    card.fill_percent = 100 * (view["size"] - view["free"]) // view["size"]
    stakes = [wager.stake for wager in wagers_in(view)]
    balances = Counter(dict(enumerate(view["credits"], 1)))
    card.position = Position(card.name, balances, len(stakes), sum(stakes), view["faults"])
