"""The shape in which a table's configuration reaches the rules."""

from collections.abc import Mapping
from typing import Any

# Plain JSON, as the firmware runs and journals it: a whole table, or one entry of its "wagers".
# Money is in cents.
Config = Mapping[str, Any]
