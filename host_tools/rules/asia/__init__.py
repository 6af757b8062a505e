"""Asia Poker and its bonus wager."""

from host_tools.rules.asia.setting import Setting, describe_setting
from host_tools.rules.asia.table import AsiaTable

__all__ = ["AsiaTable", "Setting", "describe_setting"]
