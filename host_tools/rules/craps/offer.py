"""The terms on which one table offers its wagers."""

from dataclasses import dataclass

from host_tools.errors import UserError
from host_tools.rules.asia.terms import BONUS, MAIN
from host_tools.rules.config import Config
from host_tools.rules.craps.description import description_of
from host_tools.rules.craps.phase import Window
from host_tools.rules.craps.throw import POINT_NUMBERS
from host_tools.rules.craps.wager_rule import WagerRule, rule_for
from host_tools.rules.paytable import Paytable, paytable_for


@dataclass(frozen=True)
class Offer:
    rule: WagerRule
    paytable: Paytable
    window: Window
    max_win: int | None


def offers_of(config: Config) -> dict[str, Offer]:
    """A craps table's offers by wager name, in the order of its configuration."""
    if config["game"] not in POINT_NUMBERS:
        raise UserError(f"the host has no rules for the game {config['game']!r}")
    offers = {wager["name"]: _offer(wager, config["game"]) for wager in config["wagers"]}
    if len(offers) < len(config["wagers"]):
        raise UserError("each wager needs a name of its own")
    return offers


def _offer(wager: Config, game: str) -> Offer:
    description = description_of(wager)
    name = description.name
    if name in (MAIN, BONUS) or (name, game) == ("fire", "crapless"):
        raise UserError(f"{name} is not offered on a {game} table")

    paytable = paytable_for(wager, len(description.markers))
    awards = {level: paytable.stakes_returned(level) for level in sorted(paytable.pays)}
    if description.by_name and (0 in awards or list(awards.values()) != sorted(awards.values())):
        raise UserError(f"{name} must rank its markers from the least award to the best")
    rule = rule_for(description, tuple(awards.items()) if description.by_name else ())
    return Offer(rule, paytable, description.opens, wager.get("max_win"))
