"""Each keypad and display, once the table has next asked them, as it does every second.

To ask them out of turn would hurry the count that makes a held button a stuck one.
"""

from firmware import const, faults

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps
    from firmware.link.reports.findings import Findings

_PASSES_FOR_CHORES = const(24)  # one runs in each, and a display's row follows


def report(parts: "Parts", found: "Findings") -> "Steps":
    clock = parts.table.clock
    second = clock.seconds
    while clock.seconds == second:
        yield None
    for _ in range(_PASSES_FOR_CHORES):
        yield None
    for index, panel in enumerate(parts.panels):
        number = f" {index + 1}" if len(parts.panels) > 1 else ""
        keypad, name = panel.keypad, "keypad" + number
        if not keypad.working:
            yield from found.fault(name, faults.KEYPAD_MISSING, "it does not answer")
        elif button := keypad.stuck():
            yield from found.fault(name, faults.KEY_STUCK, f"button {button} is down")
        else:
            yield found.ok(name, "its controller answers, and no button is stuck")
        display, name = panel.display, "display" + number
        if display.working:
            yield found.ok(name, "its controller answers")
        else:
            yield from found.fault(name, faults.DISPLAY_MISSING, "it does not answer")
