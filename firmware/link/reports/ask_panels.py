"""Asks each keypad and display afresh. A press stays in its keypad's queue."""

from firmware import const, faults

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps
    from firmware.link.reports.findings import Findings


def report(parts: "Parts", found: "Findings") -> "Steps":
    for index, panel in enumerate(parts.panels):
        number = f" {index + 1}" if len(parts.panels) > 1 else ""
        keypad, name = panel.keypad, "keypad" + number
        yield keypad.each_second
        if not keypad.working:
            yield from found.fault(name, faults.KEYPAD_MISSING, "it does not answer")
        elif button := keypad.stuck():
            yield from found.fault(name, faults.KEY_STUCK, f"button {button} is down")
        else:
            yield found.ok(name, "its controller answers, and no button is stuck")
        display, name = panel.display, "display" + number
        yield display.each_second
        yield display.send_row
        if display.working:
            yield found.ok(name, "its controller answers")
        else:
            yield from found.fault(name, faults.DISPLAY_MISSING, "it does not answer")
