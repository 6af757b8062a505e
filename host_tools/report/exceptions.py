"""What an auditor asks about first: voids, corrections, held wins, door openings and faults."""

from collections import deque
from typing import Any

from firmware import commands, outcomes
from host_tools.journal.entries import Entry
from host_tools.journal.events import Event, events_of, kind_of, level_in, place_of
from host_tools.journal.standing import Fate
from host_tools.journal.wording import event_in_words
from host_tools.output.money import dollars

RUN_OF_VOIDS = 3
RUN_SECONDS = 30 * 60
_RELEASES = (commands.PAID, commands.MOVED, commands.CASH_OUT, commands.WRITE_OFF)


class Exceptions:
    """Follows one journal. A held win's line is filled in when its release is read."""

    def __init__(self) -> None:
        self.held: list[Event] = []  # the wins that still wait
        self._void_times: deque[int] = deque(maxlen=RUN_OF_VOIDS)

    def has_run_of_voids(self, now: int) -> bool:
        return sum(now - time <= RUN_SECONDS for time in self._void_times) == RUN_OF_VOIDS

    def lose_track(self) -> None:
        self._end(self.held, "unknown")

    def take(self, fate: Fate) -> list[Event]:
        entry = fate.entry
        if self.held:
            self._release(entry)
        if entry.record.kind == commands.VOID and entry.time is not None:
            self._void_times.append(entry.time)
        held = _held_wins(fate)
        self.held += held
        own = _own_line(fate)
        return [own | _people(entry), *held] if own else held

    def _release(self, entry: Entry) -> None:
        record = entry.record
        if record.kind == commands.VOID:
            self._end([each for each in self.held if each["voided_by"] == entry.number], "voided")
        elif record.kind in (commands.CLOSE_TABLE, commands.CONFIG):  # so nothing is due
            self._end(self.held, "offset")
        elif record.kind in _RELEASES:
            wins = [each for each in self.held if _is_about(entry, each)]
            if _pays(entry):
                people = {"supervisor": entry.duty.supervisor, "login": entry.duty.login}
                self._end(wins, "released", released_by=entry.number, **people)
            elif record.kind != commands.MOVED:
                self._end(wins, "offset")

    def _end(self, wins: list[Event], status: str, **facts: Any) -> None:
        for win in wins:
            win.update(facts, status=status)
        self.held = [each for each in self.held if each["status"] == "held"]


def exception_in_words(line: Event) -> str:
    match line["type"]:
        case "void":
            return _void_in_words(line)
        case "held-win":
            status = "not yet released" if line["status"] == "held" else line["status"]
            status += ", then voided" if status == "released" and line["voided_by"] else ""
            win = f"spot {line['spot']} {line['wager']} {dollars(line['amount'])}"
            return f"held win: {win}, {status.replace('unknown', 'release unknown')}"
        case "door":
            return "door opened"
        case "fault":
            return f"fault: {line['fault']}"
    return event_in_words(line)


def _void_in_words(line: Event) -> str:
    record = f"record {line['takes_back']}" if line["takes_back"] else "an unread record"
    wins = f"{dollars(line['wins'])} of wins" if line["wins"] else "no win"
    stakes = f"; results undone on {dollars(line['stakes'])} of stakes" if line["stakes"] else ""
    return f"{line['of']} voided ({record}): {wins} taken back{stakes}"


def _people(entry: Entry) -> Event:
    duty = entry.duty
    return {"dealer": duty.dealer, "supervisor": duty.supervisor, "login": duty.login}


def _own_line(fate: Fate) -> Event | None:
    record, config = fate.entry.record, fate.entry.config
    match record.kind:
        case commands.VOID:
            undone = [each for each in record.outcomes if each.type == outcomes.REVERSAL]
            return {
                "type": "void",
                "takes_back": fate.takes_back,
                "amount": sum(each.returned for each in undone),
                "of": "round" if config.get("game") == "asia-poker" else "roll",
                "wins": sum(max(each.returned - each.stake, 0) for each in undone),
                "stakes": sum(each.stake for each in undone),
            }
        case commands.DOOR if record.open:
            return {"type": "door"}
        case commands.FAULT if record.active:
            return {"type": "fault", "fault": events_of(record, config)[0]["fault"]}
        case commands.CRASH:
            return {"type": "fault", "fault": "CRASH"}
        case commands.REFUND:  # Asia Poker's main wager takes its bonus with it
            spot, wager = place_of(record.slot, config)
            stake = sum(each.stake for each in record.outcomes)
            named = {"type": kind_of(record), "spot": spot, "wager": wager, "stake": stake}
            return next(iter(events_of(record, config)), {}) | named
        case kind if kind in commands.CORRECTIONS or kind == commands.WRONG_PIN:
            return events_of(record, config)[0]
    return None


def _held_wins(fate: Fate) -> list[Event]:
    """Whoever had approved when the dice fell did not release the win, and is not named."""
    entry, wins = fate.entry, []
    for each in entry.record.outcomes:
        if each.flags & outcomes.HELD and each.type == outcomes.SETTLEMENT:
            spot, wager = place_of(each.slot, entry.config)
            wins.append(
                {"type": "held-win", "spot": spot, "wager": wager, "stake": each.stake}
                | {"amount": each.returned - each.stake, "status": "held"}
                | {"level": level_in(entry.config, wager, each.level)}
                | {"credit": bool(each.flags & outcomes.CREDIT)}
                | {"released_by": None, "voided_by": fate.voided_by}
                | {"dealer": entry.duty.dealer, "supervisor": None, "login": None}
            )
    return wins


def _is_about(entry: Entry, win: Event) -> bool:
    record = entry.record
    if record.kind in (commands.PAID, commands.MOVED):
        place = win["spot"], win["wager"]
        return not win["credit"] and place_of(record.slot, entry.config) == place
    empties_meter = record.kind == commands.CASH_OUT or record.credits_written_off() > 0
    return empties_meter and bool(win["credit"]) and win["spot"] == record.spot


def _pays(entry: Entry) -> bool:
    record = entry.record
    if record.kind == commands.MOVED:
        return bool(record.ways >> outcomes.PAY & 1)
    return record.kind != commands.WRITE_OFF and record.handed_over() > 0
