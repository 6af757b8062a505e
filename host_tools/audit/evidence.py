"""What a card game's results rest on: the cards, the dealer's word, or a surrender."""

from collections import deque

from firmware import commands
from host_tools.audit.findings import Basis, Results
from host_tools.rules import Outcome
from host_tools.rules.asia.table import VOID_DEPTH


class Evidence:
    """Counts the settlements that the rules give, less the reversals that they give."""

    def __init__(self, results: dict[Basis, Results]) -> None:
        self._results = results
        self._settled: deque[int] = deque(maxlen=VOID_DEPTH)  # how many wagers, at each settle

    def take(self, kind: int, outcomes: list[Outcome]) -> None:
        of_a_settle = 0
        if kind == commands.SETTLE:
            of_a_settle = len(outcomes)
            self._settled.append(of_a_settle)
        elif kind == commands.VOID:
            # It lists the settle's reversals first, and then those of the surrenders since.
            of_a_settle = self._settled.pop()
        for row, outcome in enumerate(outcomes):
            if outcome.type == "refund":
                continue
            basis: Basis = "declared" if outcome.declared else "cards"
            results = self._results.setdefault(
                basis if row < of_a_settle else "surrendered", Results()
            )
            sign = 1 if outcome.type == "settlement" else -1
            results.settled += sign
            results.staked += sign * outcome.stake
            results.returned += sign * outcome.returned
