"""The terms on which one table offers Asia Poker and its bonus."""

from dataclasses import dataclass

from firmware.cards import BONUS_CLASSES
from host_tools.errors import UserError
from host_tools.rules.asia.bonus import LEVELS
from host_tools.rules.asia.ranking import WHEELS
from host_tools.rules.config import Config
from host_tools.rules.limits import STANDARD, Limits, limits_of
from host_tools.rules.paytable import Paytable, paytable_for

GAME = "asia-poker"
MAIN = "asia-poker"
BONUS = "asia-bonus"


@dataclass(frozen=True)
class BonusTerms:
    paytable: Paytable
    max_win: int | None
    declare_up_to: int  # the highest level that the dealer's word is enough for

    def returned(self, stake: int, level: int) -> int:
        return self.paytable.returned(stake, level, self.max_win)


@dataclass(frozen=True)
class Terms:
    seats: int
    wheel: str
    limits: Limits  # the standard ones
    bonus: BonusTerms | None


def terms_of(config: Config) -> Terms:
    wagers = {wager["name"]: wager for wager in config["wagers"]}
    if list(wagers) not in ([MAIN], [MAIN, BONUS]):
        raise UserError(f"an Asia Poker table offers {MAIN}, then {BONUS} or nothing more")
    wheel = wagers[MAIN].get("wheel", WHEELS[0])
    if wheel not in WHEELS:
        raise UserError(f"the wheel ranks {' or '.join(WHEELS)}, not {wheel!r}")
    return Terms(
        seats=config["spots"],
        wheel=wheel,
        limits=limits_of(config)[STANDARD],
        bonus=_bonus_terms(wagers[BONUS]) if BONUS in wagers else None,
    )


def _bonus_terms(wager: Config) -> BonusTerms:
    declare_up_to = wager.get("declare_up_to", "full-house")
    if declare_up_to not in BONUS_CLASSES:
        raise UserError(f"{BONUS} has no class {declare_up_to!r} to declare up to")
    paytable = paytable_for(wager, top_level=len(BONUS_CLASSES) - 1)
    return BonusTerms(paytable, wager.get("max_win"), LEVELS[declare_up_to])
