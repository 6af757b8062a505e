"""Holds a step's money against what the host's rules give."""

from collections import Counter
from typing import Any

from host_tools.replay.model import Step
from host_tools.rules import Outcome


def difference(expected: list[Outcome], step: Step) -> str | None:
    ours: Counter[tuple[Any, ...]] = Counter(
        (each.type, each.spot, each.wager, each.returned) for each in expected
    )
    theirs: Counter[tuple[Any, ...]] = Counter(
        (each["type"], each["spot"], each["wager"], each.get("returned", each["stake"]))
        for each in step.events
        if "stake" in each
    )
    places = sorted({(spot, wager) for _, spot, wager, _ in (ours - theirs) + (theirs - ours)})
    named = ", ".join(f"spot {spot} {wager}" for spot, wager in places)
    return f"the host's rules settle this otherwise: {named}" if places else None
