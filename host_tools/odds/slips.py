"""What a table allows of a craps wager, but its designer is unlikely to have meant."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from host_tools.odds.never_paid import ONLY_PAIR
from host_tools.rules.config import Config
from host_tools.rules.craps.description import Description, description_of
from host_tools.rules.paytable import Paytable


def slips_of(wager: Description, paytable: Paytable, config: Config) -> Iterator[str]:
    for lower, higher in pairwise(sorted(paytable.pays)):
        if paytable.stakes_returned(higher) < paytable.stakes_returned(lower):
            yield (
                f"A count of {higher} pays {paytable.pays[higher]}, which is less than the"
                f" {paytable.pays[lower]} for a count of {lower}."
            )

    alike = defaultdict(list)
    for name, needs in wager.markers:
        alike[frozenset((ONLY_PAIR.get(event, event), n) for event, n in needs)].append(name)
    for *others, last in alike.values():
        if others:
            yield f"The markers {', '.join(others)} and {last} have the same needs."

    for other in map(description_of, config["wagers"]):
        if other.name != wager.name and other.title.casefold() == wager.title.casefold():
            yield f'Players cannot tell it from {other.name}: both have the title "{wager.title}".'
