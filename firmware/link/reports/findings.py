"""The lines of a self-test, and their tally."""

from firmware import const, faults

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Steps


class Findings:
    """Each method gives the lines for one part, and counts it for the summary."""

    def __init__(self) -> None:
        self.faults = 0  # one bit for each code
        self.sound = 0
        self.unproven = 0

    def ok(self, name: str, words: str) -> str:
        self.sound += 1
        return self.line(name, "ok", words)

    def look(self, name: str, words: str) -> str:
        """For a part that cannot answer, or was not asked."""
        self.unproven += 1
        return self.line(name, "unproven", words)

    def absent(self, name: str) -> str:
        return self.line(name, "none", "not fitted")

    def fault(self, name: str, code: int, words: str = "") -> "Steps":
        self.faults |= 1 << code
        yield self.line(name, "FAULT", faults.title(code) + (": " + words if words else ""))
        from firmware.link.reports.advice import advice

        yield from advice(code)

    def line(self, name: str, verdict: str, words: str) -> str:
        return f"{name:<12}{verdict:<9}{words}"
