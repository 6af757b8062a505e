"""Imports by name, so that a table spends memory on its own game's code alone."""

import sys

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def load_module(name: str) -> "Any":
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]
