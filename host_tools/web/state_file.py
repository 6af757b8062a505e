"""The server's own small files, which only their owner can read."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from host_tools.errors import UserError
from host_tools.files.private_files import write_private

_MAX_BYTES = 1024 * 1024
State = TypeVar("State", bound=BaseModel)


def load(path: Path, shape: type[State]) -> State | None:
    try:
        with path.open("rb") as file:
            return shape.model_validate_json(file.read(_MAX_BYTES))
    except FileNotFoundError:
        return None
    except ValidationError:
        raise UserError(f"{path} is damaged. Delete it, and set up what it held again.") from None


def save(path: Path, state: BaseModel) -> None:
    write_private(path, state.model_dump_json(indent=2).encode())
