"""What New Jersey's rules ask of the Asia Poker bonus. Each check raises ValueError."""

from collections.abc import Mapping

from firmware.cards import BONUS_CLASSES
from host_tools.output.money import dollars
from host_tools.table_file.pays import Odds, filed_odds
from host_tools.table_file.values import EntryFaults

_RULE = "N.J.A.C. 13:69F-31"
_LEAST_CAP = 50_000_00


def check_odds(pays: Mapping[int, Odds]) -> None:
    faults: list[tuple[str | None, str]] = []
    for level, least in filed_odds("AP-NJ").items():
        name, odds = BONUS_CLASSES[level], pays[level]
        if odds.form == "for":
            fix = f'Write "N to 1", with N of {least.amount} or more.'
            faults.append((name, f'{_RULE} does not allow odds worded with "for". {fix}'))
        elif odds.amount < least.amount:
            faults.append((name, f"{odds} is too low. {_RULE} requires {least} or more."))
    if faults:
        raise EntryFaults(faults)


def check_cap(max_win: int, least_stake: int, pays: Mapping[int, Odds]) -> None:
    top_win = least_stake * max((odds.multiplier - 1 for odds in pays.values()), default=0)
    if max_win < (floor := max(_LEAST_CAP, top_win)):
        raise ValueError(
            f"{dollars(max_win)} is too low. {_RULE} allows no cap below the greater of "
            f"{dollars(_LEAST_CAP)} and the top win on a minimum wager. "
            f"Give {dollars(floor)} or more, or leave it out for no cap."
        )
