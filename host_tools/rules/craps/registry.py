"""Every craps wager that the host knows."""

from typing import Any

from host_tools.rules.craps.hot_roller import HotRoller
from host_tools.rules.craps.sharp_shooter import SharpShooter
from host_tools.rules.craps.wager_rule import WagerRule

RULES: dict[str, WagerRule[Any]] = {
    HotRoller.name: HotRoller(),
    SharpShooter.name: SharpShooter(),
}
