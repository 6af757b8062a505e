"""Lights every LED."""

from firmware import const
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts") -> "Steps":
    table = parts.table
    if table.ledger.game.any_live() and not table.key_on:
        raise Refusal("key-for-ledtest")
    parts.markers.start_test()
    return iter(["red, green, blue, white"])
