"""Checks that each record follows the one before, by its number and by its tag."""

from firmware.journal.records import FIRST_TAG, TAG_BYTES
from host_tools.audit.findings import Report, span
from host_tools.journal.chain import Chain

LAST_NUMBER = 2**32 - 1


class _Vouched(Chain):
    """An extract's signer has checked the tag of each record that follows another."""

    def holds(self, previous_tag: bytes, number: int, raw: bytes) -> bool:
        return True


class Links:
    """`number` and `tag` are those of the last record taken, sound or not."""

    def __init__(self, key: bytes | None, report: Report) -> None:
        self.number = 0
        self.tag = FIRST_TAG
        self.length = 0  # of all the records so far
        self.unbroken = True
        self.chain = _Vouched(b"") if key is None else Chain(key)
        self._report = report
        # After a failed record: the tag that its body calls for, in case only its tag was hit.
        self._due_tag: bytes | None = None
        # A run of failed records is one finding: the first one's number, and its stored tag.
        self._run: tuple[int, bytes] | None = None

    def is_in_order(self, number: int) -> bool:
        if self.number < number <= LAST_NUMBER:
            return True
        self._report.add("chain", number, f"record {self.number + 1}", f"the number {number}")
        return False

    def take(self, number: int, raw: bytes) -> bool:
        """Move on to this record, and return whether the table provably wrote it here."""
        if number != self.number + 1:
            self._report_gap(number)
            sound = False
        else:
            sound = self.chain.holds(self.tag, number, raw) or self._holds_after_all(number, raw)
            if sound and self._run:
                self.end_run()
        self.number = number
        self.tag = raw[-TAG_BYTES:]
        self.length += len(raw)
        self.unbroken &= sound
        return sound

    def end_run(self) -> None:
        """Report the failed records just before here, if there are any."""
        if self._run:
            first, tag = self._run
            found = f"the tag {tag.hex() or '(none)'}: {span(first, self.number)} failed"
            expected = "a tag made with this table's key, for these bytes at this place"
            self._report.add("chain", first, expected, found + " (changed, moved or foreign)")
        self._run = self._due_tag = None

    def _holds_after_all(self, number: int, raw: bytes) -> bool:
        if self._due_tag and self.chain.holds(self._due_tag, number, raw):
            return True
        self._run = self._run or (number, raw[-TAG_BYTES:])
        self._due_tag = self.chain.tag(self.tag, number, raw[:-TAG_BYTES])
        return False

    def _report_gap(self, number: int) -> None:
        self.end_run()
        first = self.number + 1
        found = f"a gap, and then record {number}, whose tag cannot be checked without it"
        self._report.add("chain", first, span(first, number - 1), found)
