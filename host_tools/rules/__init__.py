"""The host's own rules, against which a table is audited.

They repeat the firmware's on purpose and share nothing with it but the paytables' data, so a
mistake in one shows up as a disagreement with the other.
"""

from host_tools.rules.config import Config
from host_tools.rules.craps.table import CrapsTable
from host_tools.rules.outcome import Outcome, Refusal

__all__ = ["Config", "CrapsTable", "Outcome", "Refusal", "table_for"]


def table_for(config: Config) -> CrapsTable:
    """An empty table before its first roll. Raises UserError if the rules cannot run `config`."""
    return CrapsTable(config)
