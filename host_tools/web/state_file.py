"""The server's own small files, which only their owner can read."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from host_tools.errors import UserError
from host_tools.files.private_files import write_private
from host_tools.files.text_files import read_bytes

_MAX_BYTES = 4 << 20
State = TypeVar("State", bound=BaseModel)


def load(path: Path, shape: type[State]) -> State | None:
    if not path.exists():
        return None
    try:
        return shape.model_validate_json(read_bytes(path, "state file", _MAX_BYTES))
    except ValidationError:
        raise UserError(f"{path} is damaged. Delete it, and set up what it held again.") from None


def save(path: Path, state: BaseModel) -> None:
    write_private(path, state.model_dump_json(indent=2).encode())
