"""The firmware's reader, running in a MicroPython process."""

import contextlib
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from firmware.devices.shaker.read_refusals import REFUSALS
from host_tools.errors import UserError
from host_tools.unix_port.interpreter import find_micropython
from host_tools.unix_port.running import micropython_command, micropython_environment

Settings = dict[str, Any]

_SERVE = Path(__file__).parent / "on_micropython" / "serve.py"


@dataclass(frozen=True)
class Frame:
    width: int
    height: int
    pixels: bytes  # grey
    colour: bytes | None = None  # red, green and blue; if given, the reader makes its own grey


@dataclass(frozen=True)
class Reading:
    """`pips` and `dice` hold the fields of the firmware's Pip and Face, even on a refusal."""

    faces: list[int] | None
    reason: str | None
    pips: list[dict[str, int]]
    dice: list[dict[str, int]]
    clutter: int = 0
    microseconds: int = 0
    bad_file: bool = False  # the reader never saw it

    def in_words(self) -> str:
        if self.faces:
            return " ".join(map(str, self.faces))
        return f"{'unreadable' if self.bad_file else 'refused'}: {self.reason}"

    def as_json(self) -> dict[str, object]:
        return {"faces": self.faces} if self.faces else {"faces": None, "reason": self.reason}


class ReaderProcess:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            micropython_command(find_micropython(), _SERVE),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=micropython_environment(),
        )

    def read(self, frame: Frame, dice: int, profile: Settings | None = None) -> Reading:
        pixels, depth = (frame.colour, 3) if frame.colour else (frame.pixels, 1)
        if len(pixels) != frame.width * frame.height * depth:
            raise ValueError("the frame's pixels do not match its size")
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        header = json.dumps([frame.width, frame.height, profile, dice, depth]).encode()
        with contextlib.suppress(BrokenPipeError):  # its last words say why
            requests.write(header + b"\n" + pixels)
            requests.flush()
        line = answers.readline()
        if not line.startswith(b"{"):
            cause = (line + answers.read()).decode(errors="replace").strip() or "it gave no cause"
            raise UserError(f"The pip reader's MicroPython stopped: {cause}")
        answer = json.loads(line)
        refusal, faces = answer.pop("refusal"), answer.pop("faces")
        return Reading(None if refusal else faces, REFUSALS.get(refusal), **answer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()
