"""Copies a whole database out, and back, through SQLite's own backup API."""

import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from host_tools.errors import UserError
from host_tools.files.private_files import flush_names
from host_tools.store.database import Database, unusable

_SIDE_FILES = ("-wal", "-shm", "-journal")


def back_up(path: Path, backup: Path) -> int:
    """Returns how many records it holds. An earlier backup there stays unless this one is sound."""
    with Database(path, read_only=True) as database:
        if backup.exists() and backup.stat().st_size:
            if backup.samefile(path) or Path(f"{backup}-wal").exists():
                raise UserError(f"{backup} is a database in use. Give the backup another name.")
            with Database(backup, read_only=True) as earlier:
                if _holds_more(earlier, database):
                    raise UserError(f"{backup} has records that {path} lacks. Choose another name.")
        return _copy(database, backup)


def restore(backup: Path, path: Path) -> tuple[int, Path | None]:
    """Returns how many records it holds, and where what it replaced is kept."""
    with Database(backup, read_only=True) as source:
        source.check_structure()
        if path.exists() and backup.samefile(path):
            raise UserError(f"{backup} is the database itself.")
        kept = _free_name(path) if path.is_file() else None
        if kept and _is_sound(path):
            # In place, so that a sync or a page that has it open sees the change.
            with Database(path) as database:
                _copy(database, kept)
                source.copy_over(database)
            return source.count_records(), kept
        return _copy(source, path, kept), kept


def _holds_more(first: Database, second: Database) -> bool:
    ends = {journal.key_id: journal.cursor.number for journal in second.journals()}
    is_ahead = any(each.cursor.number > ends.get(each.key_id, 0) for each in first.journals())
    return is_ahead or first.count_records() > second.count_records()


def _is_sound(path: Path) -> bool:
    with suppress(UserError), Database(path, read_only=True) as database:
        database.check_structure()
        return True
    return False


def _copy(source: Database, path: Path, keep_old_as: Path | None = None) -> int:
    """The name is given to a whole, checked file, with no journal of another file beside it."""
    try:
        with tempfile.TemporaryDirectory(prefix=".lammer-", dir=path.parent) as folder:
            staged = Path(folder, path.name)
            with Database(staged, create=True) as copy:
                source.copy_over(copy)
                copy.make_single_file()
                copy.path = source.path  # a fault in the copy is the source's
                copy.check_structure()
                records = copy.count_records()
            for ending in (*_SIDE_FILES, ""):
                old = Path(f"{path}{ending}")
                if keep_old_as and old.exists():
                    old.rename(f"{keep_old_as}{ending}")
                elif ending:
                    old.unlink(missing_ok=True)
            staged.replace(path)
        flush_names(path.parent)
    except OSError as error:
        raise unusable(path, error) from None
    return records


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.replaced-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
