"""A WS2812B strip on a Raspberry Pi's pin, through Adafruit's NeoPixel library."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from host_tools.errors import UserError
from host_tools.files.toml_files import show
from host_tools.ledtest.frames import Colour

_INSTALL = "On the Pi, in Lammer's folder: .venv/bin/pip install -e '.[ledtest]'"


@contextlib.contextmanager
def pi_strip(pin_name: str, length: int) -> Iterator[Callable[[list[Colour]], None]]:
    """Gives a function that shows a frame. The strip is left dark, even after Ctrl-C."""
    board, neopixel = _libraries()
    pin = _pin(board, pin_name)
    try:
        with neopixel.NeoPixel(pin, length, auto_write=False, pixel_order=neopixel.GRB) as strip:

            def send(pixels: list[Colour]) -> None:
                strip[:] = pixels
                strip.show()

            yield send
    except (RuntimeError, PermissionError) as error:
        raise UserError(
            f"Cannot drive a strip on {pin_name}: {error}\n"
            "A Pi 4 or older needs root, and one of the pins D10, D12, D18 and D21. "
            "A Pi 5 needs access to /dev/pio0."
        ) from None


def _libraries() -> tuple[Any, Any]:
    if not find_spec("neopixel") or not find_spec("board"):
        raise UserError(f"ledtest needs a Raspberry Pi, and Adafruit's library. {_INSTALL}")
    # Or Blinka offers to run pip, as root, for a PWM back end that a strip does not use.
    os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"
    try:
        return import_module("board"), import_module("neopixel")
    except (ImportError, RuntimeError) as error:
        if isinstance(missing := error.__cause__ or error, ModuleNotFoundError):
            raise UserError(f"ledtest needs the back end {missing.name}. {_INSTALL}") from None
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"ledtest needs a Raspberry Pi, and Adafruit's library cannot run here: {cause}\n"
            "On a table, type ledtest at its console instead."
        ) from None


def _pin(board: Any, name: str) -> Any:
    if not re.fullmatch(r"[Dd][0-9]{1,2}", name) or not hasattr(board, name.upper()):
        raise UserError(f"This board has no pin {show(name)}. Name one by its GPIO, as in D18.")
    return getattr(board, name.upper())
