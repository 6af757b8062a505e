"""The folder in which a virtual table outlives its server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from pydantic import BaseModel

from host_tools.errors import UserError
from host_tools.web import state_file

_LOCK_FILE = "lammer-sim.lock"


class Surroundings(BaseModel):
    """What stays as people left it, whatever becomes of the controller."""

    chips: set[tuple[int, str]] = set()  # spot and wager
    key: bool = False
    door: bool = False


class StateFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.table = path / "table"
        self.database = path / "audit.db"
        self._surroundings = path / "surroundings.json"

    def surroundings(self) -> Surroundings:
        return state_file.load(self._surroundings, Surroundings) or Surroundings()

    def keep(self, surroundings: Surroundings) -> None:
        staged = self._surroundings.with_suffix(".new")
        staged.write_text(surroundings.model_dump_json())
        staged.replace(self._surroundings)


def default_folder(table_name: str) -> Path:
    return platformdirs.user_data_path("lammer") / "sim" / table_name


@contextmanager
def claim(path: Path) -> Iterator[StateFolder]:
    """Hold the folder for this process alone: two tables on one FRAM would ruin its journal."""
    import fcntl  # absent on Windows, where the other commands still work

    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(path.iterdir()) and not (path / _LOCK_FILE).exists():
            raise UserError(f"{path} holds other files. Give --state a new or empty folder.")
        lock = (path / _LOCK_FILE).open("w")
    except OSError as error:
        raise UserError(f"Cannot keep the table in {path}: {error.strerror}.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                f"Another lammer sim is running the table in {path}. "
                "Stop it, or name another folder with --state."
            ) from None
        yield StateFolder(path)
