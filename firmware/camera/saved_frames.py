"""Keeps the last frame of recent throws on the camera's SD card, for the technician to fetch.

Never in the camera's own flash, which is small and wears out.
"""

import json
import os

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

FOLDER = "saved"
SETTINGS_FILE = "keep.json"

_PATH = "/sdcard/" + FOLDER + "/"
_DRAFT = _PATH + "draft.tmp"
_BYTES_A_STEP = const(4096)
_DIGITS = const(10)
# A card that fails may take long over it, so after this many in a row it is left alone.
_MOST_FAILURES = const(3)


class SavedFrames:
    """Works a small step at a time, so that the head can hear the table in between."""

    def __init__(self, width: int, height: int) -> None:
        self._header = f"P5\n{width} {height}\n255\n".encode()
        self._steps: Iterator[None] | None = None
        self._frame: bytearray | None = None
        self._failures = 0
        try:
            with open(_PATH + SETTINGS_FILE) as file:
                self._keep = int(json.load(file)["frames"])
        except Exception:  # no card, or none that asks for frames
            self._keep = 0

    def begin(self, throw: int, answer: tuple[int, ...], frame: bytearray) -> None:
        """`answer` is a refusal or 0, then the faces. Nothing is written until `step`."""
        if self._keep > 0 and self._failures < _MOST_FAILURES and not self._steps:
            self._frame = frame
            self._steps = self._save(throw, answer)

    def give_up(self) -> None:
        """The camera needs its buffer for a new frame."""
        self._frame = None

    def step(self) -> None:
        if self._steps:
            try:
                next(self._steps)
            except StopIteration:
                self._steps = None
            except Exception:  # whatever ails the card, the dice must still be read
                self._steps = None
                self._failures += 1

    def _save(self, throw: int, answer: tuple[int, ...]) -> "Iterator[None]":
        kind = "refused" if answer[0] else "read"
        folder = _PATH + kind
        if kind not in os.listdir(_PATH[:-1]):
            os.mkdir(folder)
        while oldest := self._one_too_many(folder, throw):
            os.remove(folder + "/" + oldest)
            yield
        with open(_DRAFT, "wb") as file:
            file.write(self._header)
            start = 0
            while self._frame and start < len(self._frame):
                file.write(memoryview(self._frame)[start : start + _BYTES_A_STEP])
                start += _BYTES_A_STEP
                yield
        if self._frame:
            told = "-".join(map(str, answer if answer[0] else answer[1:]))
            os.rename(_DRAFT, f"{folder}/{throw:010}-{kind}-{told}.pgm")
            self._failures = 0

    def _one_too_many(self, folder: str, throw: int) -> str:
        """The oldest frame, if there is no room for another. Other files are not touched."""
        count, oldest = 0, (True, "~")
        for entry in os.ilistdir(folder):
            name = entry[0]
            if name[:_DIGITS].isdigit() and name.endswith(".pgm"):
                count += 1
                # A later number than this throw's is from an earlier journal.
                oldest = min(oldest, (int(name[:_DIGITS]) < throw, name))
        return oldest[1] if count >= self._keep else ""
