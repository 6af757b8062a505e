"""The self-test of a locked table, which has not started most of its parts."""

from firmware import const, faults
from firmware.link.reports.advice import advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.board.reference import Board
    from firmware.devices.dealer.display import Display
    from firmware.link.reports import Steps


def report(code: int, board: "Board", display: "Display") -> "Steps":
    yield from advice(code)
    yield "display: " + ("answers" if display.working else faults.title(faults.DISPLAY_MISSING))
    if not display.working:
        yield from advice(faults.DISPLAY_MISSING)
    yield f"key {'off' if board.key_switch() else 'on'}, door {'open' if board.door() else 'shut'}"
    yield f"selftest: locked by {faults.title(code)}; the other parts were not asked"
