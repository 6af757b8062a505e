"""What a card game's results rest on: the cards, the dealer's word, or a surrender."""

from firmware import commands
from host_tools.audit.findings import Basis, Results
from host_tools.journal.rounds import Rounds
from host_tools.rules import Outcome


class Evidence:
    """Counts the settlements that the rules give, less those that a void has taken back."""

    def __init__(self, results: dict[Basis, Results]) -> None:
        self._results = results
        self._rounds: Rounds[tuple[int, list[Outcome]]] = Rounds()

    def take(self, kind: int, outcomes: list[Outcome]) -> None:
        self._count(kind, outcomes, 1)
        for voided in self._rounds.take(kind, (kind, outcomes)):
            self._count(*voided, -1)

    def _count(self, kind: int, outcomes: list[Outcome], sign: int) -> None:
        for outcome in outcomes:
            if outcome.type == "settlement":
                results = self._results.setdefault(_basis(kind, outcome), Results())
                results.settled += sign
                results.staked += sign * outcome.stake
                results.returned += sign * outcome.returned


def _basis(kind: int, outcome: Outcome) -> Basis:
    if kind == commands.SURRENDER:
        return "surrendered"
    return "declared" if outcome.declared else "cards"
