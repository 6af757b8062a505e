"""The server's own small files, which only their owner can read."""

import os
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from host_tools.errors import UserError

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
    """Whole or not at all, and on the disk when this returns."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    staged = path.with_suffix(".new")
    with open(staged, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(state.model_dump_json(indent=2).encode())
        file.flush()
        os.fsync(file.fileno())
    staged.replace(path)
