"""Adds up the journals in one pass."""

from collections import Counter, defaultdict
from collections.abc import Callable

from firmware import commands, faults, outcomes
from firmware.commands import SPOT_BITS
from host_tools.fairness.tally import JournalDice
from host_tools.journal.events import CASHIER, place_of
from host_tools.journal.local_time import iso_time
from host_tools.report.model import Figures, Line, Part, Report, Source, TaxFlag
from host_tools.report.netting import Batch, Netting, RoundNetting, Settlement
from host_tools.report.position import Position
from host_tools.report.pricing import Price, prices_of
from host_tools.report.scope import Scope
from host_tools.store.database import Database, Journal
from host_tools.store.timeline import Entry, Gap, journals_of, timeline


def build_report(
    database: Database, scope: Scope, advance: Callable[[int], None] = lambda _: None
) -> Report:
    """`advance` is told of each record read."""
    report = Report(scope)
    with database.snapshot():
        for journal in journals_of(database, scope.table):
            tally = _JournalTally(report, journal)
            for item in timeline(database, journal):
                tally.take(item)
                advance(1)
            tally.finish()
            report.set_aside += len(database.set_aside(journal.id))
    return report


class _JournalTally:
    def __init__(self, report: Report, journal: Journal) -> None:
        self._report = report
        self._scope = report.scope
        self._journal = journal
        self._netting: Netting | RoundNetting = Netting()
        self._prices: list[Price] = []
        self._dice = JournalDice(report.dice)
        self._position: Position | None = Position("")  # None once the last day is past
        self._round = 0
        self._runs: Counter[int] = Counter()

    def take(self, item: Entry | Gap) -> None:
        if isinstance(item, Gap):
            self._count_gap(item)
            return
        if item.record.kind == commands.CONFIG:
            # This comes first, so that what was held back is priced as it was played.
            self.finish()
            self._prices = prices_of(item.config)
            self._netting = RoundNetting() if item.config.get("game") == "asia-poker" else Netting()
        for batch in self._netting.take(item):
            self._count_batch(batch)
        line = Line(item.table, self._scope.day_of(item.time))
        in_scope = self._covers(line)
        self._dice.take(item, in_scope)
        self._follow_position(item, line)
        if in_scope:
            self._report.records += 1
            self._count_incidents(item, line)
            self._count_corrections(item, line)
            if item.record.kind in CASHIER:
                self._report.cashiers[line].take(item.record)

    def finish(self) -> None:
        self._dice.release()
        for batch in self._netting.drain():
            self._count_batch(batch)
        self._report.unmatched_reversals += self._netting.unmatched_reversals

    def _covers(self, line: Line) -> bool:
        return self._scope.covers_table(line.table) and self._scope.covers_day(line.day)

    def _follow_position(self, entry: Entry, line: Line) -> None:
        """Balances carry over from before the first day."""
        if line.day and line.day > (self._scope.last_day or line.day):
            self._position = None
        if self._position and self._scope.covers_table(line.table):
            self._position.table = line.table
            self._position.take(entry.record)
            self._report.positions[self._journal.key_id] = self._position

    def _source(self, entry: Entry) -> Source:
        time = iso_time(entry.time, self._scope.zone)
        return Source(entry.table, self._journal.key_id, entry.number, time, entry.estimated)

    def _count_gap(self, gap: Gap) -> None:
        """No filter hides a gap, as nothing says which day or name it held."""
        report = self._report
        self._netting.lose_track()
        self._dice.lose_track()
        report.gaps.append(gap)
        for figures in (
            report.total,
            report.tables[gap.table],
            report.lines[Line(gap.table, None)],
        ):
            figures.unread_records += gap.count

    def _count_incidents(self, entry: Entry, line: Line) -> None:
        report, record = self._report, entry.record
        if record.kind == commands.VOID:
            report.voids.append(self._source(entry))
            for figures in report.figures_for(line):
                figures.voids += 1
        elif record.kind == commands.CRASH or (record.kind == commands.FAULT and record.fields[1]):
            key = line.table, faults.title(record.fields[0]) if record.fields else "CRASH"
            report.faults[key] += 1
            report.latest_faults[key] = self._source(entry)
            for figures in report.figures_for(line):
                figures.faults += 1

    def _count_corrections(self, entry: Entry, line: Line) -> None:
        for type_, slot, _, stake, _, _ in entry.record.outcomes:
            if type_ == outcomes.SETTLEMENT:
                continue
            for figures in self._report.figures_for(self._line_of(slot >> SPOT_BITS, line)):
                if type_ == outcomes.REVERSAL:
                    figures.reversals += 1
                else:
                    figures.refunds += 1
                    figures.refunded += stake

    def _line_of(self, wager: int, line: Line) -> Line:
        price = self._prices[wager]
        self._report.pays[price.wager, price.paytable] = price.pays
        return Line(line.table, line.day, price.wager, price.paytable)

    def _count_batch(self, batch: Batch) -> None:
        report, entry = self._report, batch.entry
        line = Line(entry.table, self._scope.day_of(entry.time))
        count = len(batch.settlements)
        by_wager = defaultdict(list)
        for settlement in batch.settlements:
            by_wager[settlement.slot >> SPOT_BITS].append(settlement)

        if self._covers(line):
            report.estimated += count if entry.estimated else 0
            report.undated += count if line.day is None else 0
            for wager, settlements in by_wager.items():
                self._count_settlements(entry, line, wager, settlements)
        elif line.day is None and self._scope.covers_table(line.table):
            report.undated_left_out += count

        self._runs.update(by_wager.keys() - batch.still_live)
        self._round += not batch.still_live

    def _count_settlements(
        self, entry: Entry, line: Line, wager: int, settlements: list[Settlement]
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

        round_ = self._journal.id, self._round
        priced = price.odds_for([each.stake for each in settlements])
        for figures in self._report.figures_for(self._line_of(wager, line)):
            figures.settled += len(settlements)
            figures.staked += staked
            figures.returned += returned
            figures.tax_flags += len(flagged)
            for each in settlements:
                if part := _basis(figures, entry, each):
                    part.add(each.stake, each.returned)
                if price.depends_on_play:
                    figures.unpriced.add(each.stake, each.returned)
            if not price.depends_on_play:
                for stake, odds in priced:
                    figures.expect(round_, price.wager, self._runs[wager], stake, odds)


def _basis(figures: Figures, entry: Entry, settlement: Settlement) -> Part | None:
    if entry.record.kind == commands.SETTLE:
        return figures.declared if settlement.flags & outcomes.DECLARED else figures.by_cards
    return figures.surrendered if entry.record.kind == commands.SURRENDER else None
