"""Adds up the journals in one pass."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from firmware import commands, faults, outcomes
from firmware.commands import SPOT_BITS
from firmware.outcomes import Outcome
from host_tools.audit.clock import Clock
from host_tools.fairness.tally import JournalDice
from host_tools.journal.events import CASHIER, place_of, written_off_by
from host_tools.journal.local_time import iso_time
from host_tools.journal.standing import Fate, fates_of
from host_tools.report.exceptions import Exceptions
from host_tools.report.model import Figures, Line, Part, Report, Source, TaxFlag
from host_tools.report.namesakes import shared_names
from host_tools.report.overlap import Overlap
from host_tools.report.position import Position
from host_tools.report.pricing import Price, prices_of
from host_tools.report.scope import Scope
from host_tools.report.shifts import Shift, is_counted
from host_tools.rules import Config
from host_tools.store.database import Database, Journal
from host_tools.store.timeline import Entry, Gap, journals_of, timeline


def build_report(
    database: Database, scope: Scope, advance: Callable[[int], None] = lambda _: None
) -> Report:
    """`advance` is told of each record read."""
    report = Report(scope)
    with database.snapshot():
        report.shared_names = shared_names(database)
        for journal in journals_of(database, scope.table, scope.journal):
            tally = _JournalTally(report, journal)
            for item in fates_of(timeline(database, journal)):
                tally.take(item)
                advance(1)
            report.set_aside += len(database.set_aside(journal.id))
    return report


class _JournalTally:
    def __init__(self, report: Report, journal: Journal) -> None:
        self._report = report
        self._scope = report.scope
        self._journal = journal
        self._config: Config | None = None
        self._table = ""  # its title in the report
        self._is_wanted = False  # its name is in the scope
        self._overlap = Overlap()
        self._prices: list[Price] = []
        self._dice = JournalDice(report.dice)
        self._position: Position | None = Position("")  # None once the last day is past
        self._clock = Clock()
        self._round = 0
        self._runs: Counter[int] = Counter()
        self._exceptions = report.watched[journal.key_id] = Exceptions()
        self._shifts = 0
        self._shift = self._new_shift()

    def take(self, fate: Fate | Gap) -> None:
        if isinstance(fate, Gap):
            self._clock.interrupt()
            self._count_gap(fate)
            return
        entry = fate.entry
        self._report.steps_back += bool(self._clock.take(entry.record))
        if entry.record.kind == commands.CONFIG or entry.config != self._config:
            self._configure(entry)
        if entry.config["game"] != "asia-poker":  # where no wager outlasts its round
            self._overlap.take(entry.record)
        line = Line(self._table, self._scope.day_of(entry.time))
        in_scope = self._covers(line)
        if fate.settlements:
            self._count_standing(fate, line)
        self._report.unmatched_reversals += fate.unmatched_reversals
        self._dice.take(fate, self._table, in_scope)
        self._follow_position(entry, line)
        self._follow_shift(fate, in_scope)
        if in_scope:
            self._report.records += 1
            self._count_incidents(entry, line)
            self._count_corrections(entry, line)
            if entry.record.kind in CASHIER:
                self._report.cashiers[line].take(entry.record)

    def _configure(self, entry: Entry) -> None:
        self._config = entry.config
        self._table = self._report.title(entry.table, self._journal.key_id)
        self._is_wanted = self._scope.covers_table(entry.table)
        self._prices = prices_of(entry.config)
        self._overlap = Overlap()
        if self._is_wanted:
            self._report.names[self._journal.key_id] = entry.table

    def _covers(self, line: Line) -> bool:
        return self._is_wanted and self._scope.covers_day(line.day)

    def _figures_for(self, line: Line) -> list[Figures]:
        return [*self._report.figures_for(line), self._report.journals[self._journal.key_id]]

    def _follow_position(self, entry: Entry, line: Line) -> None:
        """Balances carry over from before the first day."""
        if line.day and line.day > (self._scope.last_day or line.day):
            self._position = None
        if self._position and self._is_wanted:
            self._position.table = line.table
            self._position.dealer = entry.duty.dealer
            self._position.take(entry.record)
            self._report.positions[self._journal.key_id] = self._position

    def _new_shift(self) -> Shift:
        self._report.shifts.append(Shift(self._table, self._journal.key_id))
        return self._report.shifts[-1]

    def _follow_shift(self, fate: Fate, in_scope: bool) -> None:
        report, entry, duty = self._report, fate.entry, fate.entry.duty
        opens, closes = duty.shift == entry.number, entry.record.kind == commands.CLOSE_TABLE
        if opens:
            self._shift = self._new_shift()
        shift = self._shift
        if opens or closes:
            self._shifts += not shift.number
            shift.number = self._shifts
            source = self._source(entry)
            moment = {"record": source.record, "time": source.time, "estimated": source.estimated}
            moment |= {"supervisor": duty.supervisor, "login": duty.login}
            shift.opened, shift.closed = (moment, None) if opens else (shift.opened, moment)
        exceptions = self._exceptions.take(fate)
        if in_scope:
            shift.table = self._table
            shift.count(fate)
            if is_counted(fate):
                report.dealers[duty.dealer].count(fate)
            for each in exceptions:
                each.update(vars(self._source(entry)))
                report.exceptions.append(each)
                shift.exceptions += [each] if each["type"] != "wrong-pin" else []
        if closes:
            self._shift = self._new_shift()

    def _source(self, entry: Entry) -> Source:
        time = iso_time(entry.time, self._scope.zone)
        return Source(self._table, self._journal.key_id, entry.number, time, entry.estimated)

    def _count_gap(self, gap: Gap) -> None:
        """No filter hides a gap, as nothing says which day or name it held."""
        report, key_id = self._report, self._journal.key_id
        self._overlap = Overlap()  # it may have settled any wager
        self._dice.lose_track()
        self._exceptions.lose_track()
        if self._position:
            self._position.is_known = False
        self._shift.unread_records += gap.count
        self._shift = self._new_shift()  # it may hide a closing and an opening
        self._shift.unread_records = gap.count
        table = report.title(gap.table, key_id)
        report.gaps.append(replace(gap, table=table))
        report.names.setdefault(key_id, gap.table)
        its_line = report.lines[Line(table, None)]
        for figures in (report.total, report.tables[table], report.journals[key_id], its_line):
            figures.unread_records += gap.count

    def _count_incidents(self, entry: Entry, line: Line) -> None:
        report, record = self._report, entry.record
        if record.kind == commands.VOID:
            report.voids.append(self._source(entry))
            for figures in self._figures_for(line):
                figures.voids += 1
        elif record.kind == commands.HAND_PAY:
            for figures in self._figures_for(line):
                figures.hand_pays += record.amount
        elif record.kind == commands.WRITE_OFF:
            for figures in self._figures_for(line):
                figures.written_off += written_off_by(record)
        elif record.kind == commands.CRASH or (record.kind == commands.FAULT and record.active):
            key = (
                line.table,
                "CRASH" if record.kind == commands.CRASH else faults.title(record.code),
            )
            report.faults[key] += 1
            report.latest_faults[key] = self._source(entry)
            for figures in self._figures_for(line):
                figures.faults += 1

    def _count_corrections(self, entry: Entry, line: Line) -> None:
        for outcome in entry.record.outcomes:
            if outcome.type == outcomes.SETTLEMENT:
                continue
            for figures in self._figures_for(self._line_of(outcome.slot >> SPOT_BITS, line)):
                if outcome.type == outcomes.REVERSAL:
                    figures.reversals += 1
                else:
                    figures.refunds += 1
                    figures.refunded += outcome.stake

    def _line_of(self, wager: int, line: Line) -> Line:
        price = self._prices[wager]
        self._report.pays[price.wager, price.paytable] = price.pays
        return Line(line.table, line.day, price.wager, price.paytable)

    def _count_standing(self, fate: Fate, line: Line) -> None:
        report, entry = self._report, fate.entry
        count = len(fate.settlements)
        by_wager = defaultdict(list)
        for settlement in fate.settlements:
            by_wager[settlement.slot >> SPOT_BITS].append(settlement)

        if self._covers(line):
            report.estimated += count if entry.estimated else 0
            report.undated += count if line.day is None else 0
            for wager, settlements in by_wager.items():
                self._count_settlements(entry, line, wager, settlements)
        elif line.day is None and self._is_wanted:
            report.undated_left_out += count

        still_live = self._overlap.live_wagers()
        self._runs.update(by_wager.keys() - still_live)
        self._round += not still_live

    def _count_settlements(
        self, entry: Entry, line: Line, wager: int, settlements: list[Outcome]
    ) -> None:
        price = self._prices[wager]
        staked = sum(each.stake for each in settlements)
        returned = sum(each.returned for each in settlements)
        flagged = [each for each in settlements if each.flags & outcomes.TAX]
        for each in flagged:
            spot, name = place_of(each.slot, entry.config)
            source = vars(self._source(entry))
            self._report.tax_flags.append(
                TaxFlag(**source, spot=spot, wager=name, stake=each.stake, returned=each.returned)
            )

        if price.why_no_edge:
            self._report.no_edge_reasons.add(price.why_no_edge)
        round_ = self._journal.id, self._round
        priced = price.odds_for([each.stake for each in settlements])
        for figures in self._figures_for(self._line_of(wager, line)):
            figures.settled += len(settlements)
            figures.staked += staked
            figures.returned += returned
            figures.tax_flags += len(flagged)
            for each in settlements:
                if part := _basis(figures, entry, each):
                    part.add(each.stake, each.returned)
                if price.why_no_edge:
                    figures.unpriced.add(each.stake, each.returned)
            if not price.why_no_edge:
                for stake, odds in priced:
                    figures.expect(round_, price.wager, self._runs[wager], stake, odds)


def _basis(figures: Figures, entry: Entry, settlement: Outcome) -> Part | None:
    if entry.record.kind == commands.SETTLE:
        return figures.declared if settlement.flags & outcomes.DECLARED else figures.by_cards
    return figures.surrendered if entry.record.kind == commands.SURRENDER else None
