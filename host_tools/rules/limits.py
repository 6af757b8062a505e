"""The stakes that a table takes, under each of its sets of limits."""

from host_tools.output.money import dollars
from host_tools.rules.config import Config
from host_tools.rules.outcome import Refusal

STANDARD = "standard"

Limits = dict[str, tuple[int, int]]  # each wager's least and greatest stake


def limits_of(config: Config) -> dict[str, Limits]:
    """By the set's name, `standard` first. A wager that a set leaves out keeps its own."""
    own = {wager["name"]: (wager["min"], wager["max"]) for wager in config["wagers"]}
    return {STANDARD: own} | {
        each["name"]: {name: tuple(each["wagers"].get(name, own[name])[:2]) for name in own}
        for each in config.get("limits") or ()
    }


def check_stake(limits: Limits, wager: str, cents: int) -> None:
    least, greatest = limits[wager]
    if not least <= cents <= greatest:
        span = f"{dollars(least)} to {dollars(greatest)}"
        raise Refusal(f"{dollars(cents)} is outside the limits of {wager}, {span}")
