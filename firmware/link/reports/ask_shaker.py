"""The shaker, which is never run, and the dice head, which is asked only between throws."""

from firmware import const, faults
from firmware.board.clock import Timer
from firmware.ledger.throw import THROWN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps
    from firmware.link.reports.findings import Findings

_TRIES = const(4)
_RETRY_MS = const(250)


def report(parts: "Parts", found: "Findings") -> "Steps":
    shaker = parts.shaker
    if not shaker:
        yield found.absent("shaker")
    elif parts.table.has_fault(faults.MOTOR_RUNS_ON):
        yield from found.fault("shaker", faults.MOTOR_RUNS_ON, "it has power while off")
    elif shaker.motor:
        power = "power" if shaker.motor.has_power() else "no power"
        yield found.look("shaker", f"the motor has {power} now; only a throw runs it")
    else:
        yield found.look("shaker", "worked by hand")
    if shaker:
        dome = "open" if shaker.dome() else "shut"
        yield found.look("dome", f"reads {dome}: move it between throws, and ask again")
    yield from _head(parts, found)


def _head(parts: "Parts", found: "Findings") -> "Steps":
    head, table = parts.head, parts.table
    if not head:
        yield found.absent("camera head")
        return
    timer = Timer(table.clock)
    for _ in range(_TRIES):
        if table.ledger.throw.state() == THROWN:
            yield found.look("camera head", "not asked, as a throw is under way")
            return
        head.greet()
        timer.start(_RETRY_MS)
        while not head.answered and not timer.fired():
            yield None
        if head.answered:
            break
    answered = head.answered
    yield lambda: table.set_fault(faults.DICE_HEAD_SILENT, not answered)
    if answered:
        yield found.ok("camera head", "its program answers; only a throw tries the camera")
    else:
        yield from found.fault("camera head", faults.DICE_HEAD_SILENT, "it does not answer")
