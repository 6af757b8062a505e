"""The terms on which one table offers its wagers."""

from dataclasses import dataclass
from typing import Any

from host_tools.errors import UserError
from host_tools.rules.config import Config
from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.registry import RULES
from host_tools.rules.craps.throw import POINT_NUMBERS
from host_tools.rules.craps.wager_rule import WagerRule
from host_tools.rules.paytable import Paytable, paytable_for


@dataclass(frozen=True)
class Offer:
    rule: WagerRule[Any]
    paytable: Paytable
    window: Window
    max_win: int | None


def offers_of(config: Config) -> dict[str, Offer]:
    """A craps table's offers by wager name, in the order of its configuration."""
    if config["game"] not in POINT_NUMBERS:
        raise UserError(f"the host has no rules for the game {config['game']!r}")
    return {wager["name"]: _offer(wager, config["game"]) for wager in config["wagers"]}


def _offer(wager: Config, game: str) -> Offer:
    if wager["name"] not in RULES:
        raise UserError(f"the host has no rules for the wager {wager['name']!r}")
    rule = RULES[wager["name"]]
    if game not in rule.games:
        raise UserError(f"{rule.name} is not offered on a {game} table")

    windows = {window.value: window for window in rule.windows}
    opens = wager.get("opens", rule.windows[0].value)
    if opens not in windows:
        raise UserError(f"{rule.name} opens {' or '.join(windows)}, not {opens!r}")

    paytable = paytable_for(wager, rule.top_level)
    return Offer(rule, paytable, windows[opens], wager.get("max_win"))
