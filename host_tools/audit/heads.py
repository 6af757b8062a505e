"""Holds a table's signed statements against its records."""

from collections.abc import Callable

from firmware.journal.records import TAG_BYTES
from host_tools.audit.findings import Report
from host_tools.audit.replay import Replay
from host_tools.audit.shapes import Head, parse
from host_tools.journal.statement import Statement

_ROLLED_BACK = "the table's memory was rolled back to an older image"


class Heads:
    """Takes statements in the order in which the table made them."""

    def __init__(
        self,
        key: bytes | None,
        replay: Replay,
        stored: Callable[[int], bytes | None],
        report: Report,
    ) -> None:
        self.ring_size: int | None = None
        self._key = key
        self._replay = replay
        self._stored = stored
        self._report = report
        self.highest = 0
        self.locks: dict[tuple[int, str], str] = {}  # the first statement of each unmended one

    def read(self, statement: Statement, name: str) -> Head | None:
        """The head to check once the replay has reached it, or None after a finding or a lock."""
        self._report.statements += 1
        try:
            if self._key is not None and not statement.is_signed_by(self._key):
                raise ValueError("its signature does not hold")
            head = parse(Head, statement.text)
        except ValueError as error:
            self._report.add("statement", None, f"{name} as the table made it", str(error))
            return None
        if head.locked is not None:
            # Its head is only as far as recovery got, and it has no meters.
            self.locks.setdefault((head.number, head.locked), name)
            return None
        self.ring_size = head.size
        return head

    def check(self, head: Head, held: int, name: str, more_records: bool = False) -> None:
        """`held` is the last record that the host had when the table spoke."""
        report = self._report
        reached = max(held, self.highest)
        self.highest = max(self.highest, head.number)
        if held < 0:
            report.add("statement", head.number, f"a count of records held for {name}", str(held))
        if head.number < reached:
            found = f"{name} ends at record {head.number}: {_ROLLED_BACK}"
            report.add("rollback", head.number, f"a head at record {reached} or later", found)
        elif head.number > self._replay.links.number:
            if more_records:  # it lies in a gap, which is a finding of its own
                return
            last = self._replay.links.number
            expected = f"records up to {head.number}, as {name} attests"
            report.add("tail", last + 1, expected, f"they stop at record {last}")
        elif self._names_our_record(head, name):
            report.signed_head = head.number
            self._note_mended(head, name)
            controls = self._replay.controls
            for expected, found in controls.shift.differences(head.shift):
                report.add("shift", head.number, expected, f"{found}, in {name}")
            controls.review()
            if play := self._replay.play:
                for expected, found in self._replay.meters.differences(head.meters or {}):
                    report.add("meters", head.number, expected, f"{found}, in {name}")
                for expected, found in play.credits.differences(head.credits):
                    report.add("credits", head.number, expected, f"{found}, in {name}")
                for expected, found in play.dealer.differences(head.due):
                    report.add("payout", head.number, expected, f"{found}, in {name}")

    def finish(self) -> None:
        for (number, lock), name in self.locks.items():
            self._report.add("locked", number, "a table in service", f"{name}: {lock}")

    def _note_mended(self, head: Head, name: str) -> None:
        for number, lock in [each for each in self.locks if each[0] <= head.number]:
            first = self.locks.pop((number, lock))
            self._report.note(f"Mended by {name}: a lock at record {number}, in {first}: {lock}")

    def _names_our_record(self, head: Head, name: str) -> bool:
        links = self._replay.links
        tag = links.tag
        if head.number != links.number:
            tag = (self._stored(head.number) or b"")[-TAG_BYTES:]
        if head.tag == tag.hex():
            return True
        cause = _ROLLED_BACK + ", and played on" if links.unbroken else "the chain is broken"
        found = f"{name} has the tag {head.tag}: {cause}"
        self._report.add(
            "rollback" if links.unbroken else "statement",
            head.number,
            f"the stored tag {tag.hex()}",
            found,
        )
        return False
