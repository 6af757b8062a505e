"""Each alarm from its beginning to its end: the journals' doors and faults, and the host's own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from firmware import commands, faults
from host_tools.journal.entries import Entry, Gap
from host_tools.rules import Config
from host_tools.web.alarm_log import LoggedAlarm
from host_tools.web.pit_titles import Postings, postings_by_name


class Moment(NamedTuple):
    time: int | None
    estimated: bool = False


@dataclass
class Span:
    text: str
    began: Moment
    ended: Moment | None = None
    is_watched: bool = True  # else it may have ended unseen, as in a gap

    @property
    def stands(self) -> bool:
        return self.is_watched and not self.ended


def span_of(alarm: LoggedAlarm) -> Span:
    text = f"{alarm.text}: {alarm.cause}" if alarm.cause else alarm.text
    return Span(text, Moment(alarm.began), Moment(alarm.ended) if alarm.ended else None)


class Watch:
    """One journal's alarms, and the wagers that it has offered."""

    def __init__(self, timeline: Iterable[Entry | Gap]) -> None:
        self.spans: list[Span] = []
        self.postings: Postings = {}
        self._standing: dict[str, Span] = {}
        config: Config | None = None
        for item in timeline:
            if isinstance(item, Gap):
                while self._standing:
                    self._standing.popitem()[1].is_watched = False
                continue
            if item.config is not config:
                config = item.config
                self.postings = {**self.postings, **postings_by_name(config)}
            if item.record.kind == commands.DOOR:
                self._note(item, "Door open", item.record.open)
            elif item.record.kind == commands.FAULT:
                self._note(item, faults.title(item.record.code), item.record.active)

    def _note(self, entry: Entry, text: str, is_on: int) -> None:
        now = Moment(entry.time, entry.estimated)
        if is_on and text not in self._standing:
            self._standing[text] = Span(text, now)
            self.spans.append(self._standing[text])
        elif not is_on and text in self._standing:
            self._standing.pop(text).ended = now
