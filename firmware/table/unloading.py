"""Gives back the heap of modules that have done their work. Their names stay interned."""

import sys

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable


def unload(modules: "Iterable[str]") -> None:
    for name in sorted(modules, reverse=True):  # each before its package
        if sys.modules.pop(name, None):
            package, _, module = name.rpartition(".")
            # An import that ran out of memory may not have told its package.
            if hasattr(sys.modules[package], module):
                delattr(sys.modules[package], module)
