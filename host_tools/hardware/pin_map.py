"""Reads hw/pins.toml."""

import tomllib
from dataclasses import dataclass

from host_tools.files.resources import HW


@dataclass(frozen=True)
class PinUse:
    gpio: int
    function: str
    to: str


def load_pin_map() -> dict[str, PinUse]:
    pins = tomllib.loads((HW / "pins.toml").read_text(encoding="utf-8"))
    return {name: PinUse(**use) for name, use in pins.items()}


def gpio_numbers() -> dict[str, int]:
    return {name: use.gpio for name, use in load_pin_map().items()}
