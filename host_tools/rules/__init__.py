"""The host's own rules, against which a table is audited.

They repeat the firmware's on purpose and share nothing with it but data (the paytables and the
cards' numbers), so a mistake in one shows up as a disagreement with the other.
"""

from host_tools.rules.asia.table import AsiaTable
from host_tools.rules.asia.terms import GAME as ASIA_POKER
from host_tools.rules.config import Config
from host_tools.rules.craps.table import CrapsTable
from host_tools.rules.outcome import Outcome, Refusal

__all__ = ["ASIA_POKER", "AsiaTable", "Config", "CrapsTable", "Outcome", "Refusal", "table_for"]


def table_for(config: Config) -> AsiaTable | CrapsTable:
    """An empty table before any play. Raises UserError if the rules cannot run `config`."""
    return AsiaTable(config) if config["game"] == ASIA_POKER else CrapsTable(config)
