"""The words and number formats that the terminal and the page share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from host_tools.journal.events import Event
from host_tools.journal.local_time import time_in_words
from host_tools.output.money import dollars
from host_tools.report.credits import credits_by_table, debts_of
from host_tools.report.exceptions import exception_in_words
from host_tools.report.model import Figures, Part, Report, Source
from host_tools.report.namesakes import title_of
from host_tools.report.shifts import Takings

NOT_VERIFIED = "This report does not verify the records. `lammer audit` does."
VERDICTS = {
    "within": "within band",
    "below": "BELOW BAND",
    "above": "ABOVE BAND",
    "too-few": "too few",
    "no-odds": "no odds",
    "no-edge": "no set edge",
    "no-play": "no play",
}
MONEY_HEADINGS = ("Settled", "Staked", "Returned", "Hold", "Hold %")
ODDS_HEADINGS = ("Judged", "Expected", "95% band", "Verdict")
INCIDENT_HEADINGS = ("Voids", "Refunds", "Refunded", "Faults", "Tax flags")
TAKINGS_HEADINGS = ("Staked", "Returned", "Hold", "Voids", "Hand pays", "Written off")
EXCEPTION_HEADINGS = ("Time", "Record", "Dealer", "Supervisor", "What")
_MOST_GAPS = 10
_CREDIT_COLUMNS = {
    "Buy-ins": "bought_in",
    "Cash-outs": "cashed_out",
    "Collected": "debts_collected",
    "Outstanding": "outstanding",
    "Debts": "debts",
}


@dataclass(frozen=True)
class Breakdown:
    heading: str
    rows: list[tuple[str, Figures]]


@dataclass(frozen=True)
class Listing:
    title: str
    headings: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:,.1%}"


def judged_rate(figures: Figures) -> str:
    """The actual hold, marked where it leaves out what the expected hold does."""
    return percent(figures.share(figures.judged_hold)) + ("*" if figures.is_mixed else "")


def band_in_words(figures: Figures) -> str:
    band = figures.band
    return " to ".join(percent(figures.share(each)) for each in band) if band else "-"


def money_cells(figures: Figures) -> tuple[str, ...]:
    amounts = figures.staked, figures.returned, figures.hold
    return f"{figures.settled:,}", *map(dollars, amounts), percent(figures.hold_rate)


def odds_cells(figures: Figures) -> tuple[str, ...]:
    expected = percent(figures.share(figures.expected_hold))
    return judged_rate(figures), expected, band_in_words(figures), VERDICTS[figures.verdict]


def incident_cells(figures: Figures) -> tuple[str, ...]:
    counts = figures.voids, figures.refunds, figures.faults, figures.tax_flags
    voids, refunds, faults, tax_flags = (f"{count:,}" for count in counts)
    return voids, refunds, dollars(figures.refunded), faults, tax_flags


def incident_rows(rows: list[tuple[str, Figures]]) -> list[tuple[str, ...]]:
    """Of those that have any."""
    none = incident_cells(Figures())
    return [(name, *cells) for name, each in rows if (cells := incident_cells(each)) != none]


def takings_rows(rows: list[tuple[str, Takings]]) -> list[tuple[str, ...]]:
    return [
        (
            *(name, dollars(each.staked), dollars(each.returned), dollars(each.hold)),
            *(f"{each.voids:,}", dollars(each.hand_pays), dollars(each.written_off)),
        )
        for name, each in rows
    ]


def exception_cells(line: Event) -> tuple[str, ...]:
    numbers = (str(line[name] or "-") for name in ("record", "dealer", "supervisor"))
    login = f", login {line['login']}" if line["login"] else ""
    return moment_in_words(line), *numbers, exception_in_words(line) + login


def moment_in_words(moment: Event | None) -> str:
    return time_in_words(moment["time"], moment["estimated"]) if moment else "-"


def scope_in_words(report: Report) -> str:
    scope = report.scope
    days = f" from {scope.first_day}" if scope.first_day else ""
    days += f" to {scope.last_day}" if scope.last_day else ""
    tables = f"Table {scope.table}" if scope.table else "All tables"
    tables += f", journal {scope.journal}" if scope.journal else ""
    return f"{tables}{days}. Gaming days start at {scope.day_start:02d}:00, {scope.zone}."


def breakdowns(report: Report) -> list[Breakdown]:
    days = [(str(day or "undated"), figures) for day, figures in report.days_in_order()]
    titles = {key: report.title(report.names[key], key) for key in report.journals}
    # Only those of a table that has had several, as the rest would repeat their tables.
    counts = Counter(titles.values())
    journals = [
        (title_of(title, key), report.journals[key])
        for key, title in titles.items()
        if counts[title] > 1
    ]
    every = [
        Breakdown("Table", sorted(report.tables.items())),
        Breakdown("Journal", journals),
        Breakdown("Wager", [(" ".join(key), each) for key, each in sorted(report.wagers.items())]),
        Breakdown("Gaming day", days),
    ]
    return [breakdown for breakdown in every if breakdown.rows]


def listings(report: Report) -> list[Listing]:
    """Those that have anything to list."""
    where = ("Table", "Record", "Time")
    tax_flags = [
        (*_where(each), f"{each.spot} {each.wager}", dollars(each.returned - each.stake))
        for each in report.tax_flags
    ]
    faults = [
        (*_where(report.latest_faults[key]), key[1], f"{count:,}")
        for key, count in sorted(report.faults.items())
    ]
    results = [
        (table, basis, f"{part.settled:,}", dollars(part.staked), dollars(part.returned))
        for table, figures in sorted(report.tables.items())
        for basis, part in _bases(figures).items()
    ]
    credits = [
        (table, *(_if_known(figures[name]) for name in _CREDIT_COLUMNS.values()))
        for table, figures in credits_by_table(report).items()
    ]
    debts = [(table, str(spot), dollars(debt)) for table, spot, debt in debts_of(report)]
    every = [
        *_shift_listings(report),
        Listing("Credits", ("Table", *_CREDIT_COLUMNS), credits),
        Listing("Debts", ("Table", "Spot", "Debt"), debts),
        Listing("Asia Poker results", ("Table", "Basis", "Settled", "Staked", "Returned"), results),
        Listing("Tax flags", (*where, "Spot and wager", "Win"), tax_flags),
        Listing("Faults", ("Table", "Record", "Latest", "Fault", "Times"), faults),
        Listing("Voids", where, [_where(each) for each in report.voids]),
    ]
    return [listing for listing in every if listing.rows]


def warnings(report: Report) -> list[str]:
    """Whatever makes the figures incomplete or their dates unsure, and any alarm on the dice."""
    counts = {
        "Records that could not be read, and are in no figure": report.total.unread_records,
        "Damaged or forked stretches that the sync set aside": report.set_aside,
        "Reversals left out, as their settlements were not found": report.unmatched_reversals,
        "Times that a table's clock stepped back, so that dates are unsure": report.steps_back,
        "Settled wagers whose time is only a lower bound (~)": report.estimated,
        "Settled wagers with no date, counted as undated": report.undated,
        "Settled wagers with no date, left out by --from or --to": report.undated_left_out,
    }
    lines = [f"{words}: {count:,}." for words, count in counts.items() if count]
    lines += [
        f"More than one table is named {name}. Each is shown with its journal's ID."
        for name in sorted(report.shared_names & set(report.names.values()))
    ]
    if report.fairness.alarm:
        lines.append("The dice fail a test of fairness: see Dice, below.")
    lines += [f"{gap.table}, {gap}." for gap in report.gaps[:_MOST_GAPS]]
    if len(report.gaps) > _MOST_GAPS:
        lines.append(f"--json lists all {len(report.gaps):,} gaps.")
    return lines


def notes(report: Report) -> list[str]:
    verdicts = {figures.verdict for each in breakdowns(report) for _, figures in each.rows}
    lines = [
        "Hold is staked less returned, net of reversals. Fair play lands in its band at least 95 "
        "times in 100, so among many lines a few fall outside by chance."
    ]
    if "too-few" in verdicts:
        lines.append("Too few: the sample is too small for a band on such skewed pays.")
    if "no-odds" in verdicts:
        lines.append("No odds: this release has no rules for a wager on that line.")
    lines += [
        f"No set edge: {reason}. It is in all staked and returned money and in every hold, but in "
        "no expected hold, band or verdict, nor in a judged rate marked *."
        for reason in sorted(report.no_edge_reasons)
    ]
    if report.total.declared.settled:
        lines.append("Declared: paid on the dealer's word, with no cards on record to prove it.")
    lines += [
        f"{wager} {paytable} pays {pays}."
        for (wager, paytable), pays in sorted(report.pays.items())
        if paytable.startswith("own-")
    ]
    return [*lines, NOT_VERIFIED]


def _shift_listings(report: Report) -> list[Listing]:
    """Where no table has shifts, staff or money paid outside the rules, they would add nothing."""
    shifts, total = report.listed_shifts(), report.total
    if not any((*(s.number for s in shifts), *report.dealers, total.hand_pays, total.written_off)):
        return []
    named = [(f"{each.table} {each.number or 'no shift'}", each) for each in shifts]
    times = [
        (name, moment_in_words(each.opened), moment_in_words(each.closed), dollars(each.tray_gain))
        for name, each in named
    ]
    by_shift = takings_rows([(name, each.takings) for name, each in named])
    dealers = [(str(number or "unnamed"), each) for number, each in report.dealers_in_order()]
    return [
        Listing("Shifts", ("Shift", "Opened", "Closed", "Tray gain"), times),
        Listing("By shift", ("Shift", *TAKINGS_HEADINGS), by_shift),
        Listing("By dealer", ("Dealer", *TAKINGS_HEADINGS), takings_rows(dealers)),
    ]


def _if_known(cents: int | None) -> str:
    return "unknown" if cents is None else dollars(cents)


def _bases(figures: Figures) -> dict[str, Part]:
    """Nothing for a table that has settled no card game."""
    parts = {
        "proved by cards": figures.by_cards,
        "declared": figures.declared,
        "surrendered": figures.surrendered,
    }
    return parts if any(part.settled for part in parts.values()) else {}


def _where(source: Source) -> tuple[str, str, str]:
    return source.table, str(source.record), time_in_words(source.time, source.estimated)
