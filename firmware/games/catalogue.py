"""Which code plays which game."""

from firmware import const
from firmware.games.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_MAX_SPOTS = const(16)


def new_game(config: "dict[str, Any]") -> Game:
    if not 1 <= config["spots"] <= _MAX_SPOTS:
        raise ValueError("spots must be 1 to 16")
    if config["game"] in ("craps", "crapless"):
        from firmware.games.craps.game import Craps

        return Craps(config)
    if config["game"] == "asia-poker":
        from firmware.games.asia.game import AsiaPoker

        return AsiaPoker(config)
    raise ValueError(f"unknown game {config['game']}")
