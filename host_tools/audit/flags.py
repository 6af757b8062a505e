"""The flags that an outcome should carry."""

from firmware.cards import BONUS_CLASSES
from firmware.outcomes import DECLARED, HELD, TAX
from host_tools.audit.shapes import Setup
from host_tools.rules import Outcome
from host_tools.rules.asia.terms import BONUS


def flags_for(outcome: Outcome, setup: Setup, version: int) -> int:
    """`version` is that of the record: the first held no win for its class alone."""
    flags = DECLARED if outcome.declared else 0
    if outcome.type != "settlement" or not outcome.returned:
        return flags
    limits, win = setup.supervisor, outcome.returned - outcome.stake
    if win >= limits.tax_win and win >= limits.tax_odds * outcome.stake:
        return flags | HELD | TAX
    if win > limits.win_over or (version > 1 and _is_a_high_bonus(outcome, setup)):
        return flags | HELD
    return flags


def _is_a_high_bonus(outcome: Outcome, setup: Setup) -> bool:
    if outcome.wager != BONUS:
        return False
    terms = next(terms for terms in setup.wagers if terms.name == BONUS)
    return outcome.level > BONUS_CLASSES.index(terms.declare_up_to or "full-house")
