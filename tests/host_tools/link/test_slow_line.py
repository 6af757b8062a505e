from host_tools.link.client import Link
from host_tools.link.table_sync import TableSync
from host_tools.store.database import Database
from tests.support.lines import TappedLine
from tests.support.linked_tables import fram_records, stored_records


class SlowLine:
    """300 bytes a second to the host, so that a full data frame takes two seconds."""

    def __init__(self, line):
        self.write = line.write
        self._line, self._waiting, self._seconds = line, b"", 0.0

    def now(self):
        return self._seconds

    def read(self, timeout):
        self._seconds += 0.1
        waiting = self._waiting or self._line.read(0)
        data, self._waiting = waiting[:30], waiting[30:]
        return data


def test_a_frame_that_is_still_arriving_is_no_stall(table, tmp_path):
    line = TappedLine(SlowLine(table.link_line))
    link = Link(line, lambda _: table.folder.key())
    with Database(tmp_path / "audit.db", create=True) as database:
        sync = TableSync(link, database)
        line.sent.clear()
        sync.catch_up()
        assert not line.sent, "it asked again"
        sync.commit()
    assert stored_records(tmp_path / "audit.db") == fram_records(table.folder) != []
