"""Every craps wager that the host knows."""

from typing import Any

from host_tools.rules.craps.fire import Fire
from host_tools.rules.craps.hot_roller import HotRoller
from host_tools.rules.craps.sharp_shooter import SharpShooter
from host_tools.rules.craps.totals import SMALL, TALL, Totals
from host_tools.rules.craps.wager_rule import WagerRule

_ALL_RULES: tuple[WagerRule[Any], ...] = (
    HotRoller(),
    SharpShooter(),
    Fire(),
    Totals("small", SMALL),
    Totals("tall", TALL),
    Totals("all", SMALL | TALL),
)

RULES = {rule.name: rule for rule in _ALL_RULES}
