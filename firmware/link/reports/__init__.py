"""The console's reports. Each is the module of its name, and is loaded only while it answers.

Its `report` takes the table's parts and the words after the name, and gives steps. A step is a
line; or None, which lets play have a pass; or a function to call. Whatever may write a record must
be such a function, as an error within a report is only printed.
"""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from firmware.link.diagnostics import Diagnostics

    Parts = Diagnostics
    Steps = Iterator[str | Callable[[], object] | None]
