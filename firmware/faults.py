"""Every fault that a table can name. The codes are stored in journals: never reuse one."""

# These lock the table. They cannot be journalled, or must not be played through.
PROGRAM = 1
CONFIGURATION = 2
KEY = 3
FRAM_MISSING = 4
FRAM_FAULTY = 5
NO_JOURNAL = 6
JOURNAL_DAMAGED = 7
CRASH_LOOP = 8
START_FAILED = 9

# The table plays on with these.
JOURNAL_FULL = 10
JOURNAL_FILLING = 11
SENSOR_CHAIN = 12
SENSOR_STUCK = 13
KEYPAD_MISSING = 14
KEY_STUCK = 15
DISPLAY_MISSING = 16
CONFIGURATION_WAITING = 17
MOTOR_RUNS_ON = 18
DICE_HEAD_SILENT = 19

# At most 16 characters each, to fit the display beside their code.
NAMES = {
    PROGRAM: "PROGRAM DAMAGED",
    CONFIGURATION: "BAD TABLE FILE",
    KEY: "NO TABLE KEY",
    FRAM_MISSING: "NO FRAM",
    FRAM_FAULTY: "FRAM FAULTY",
    NO_JOURNAL: "NO JOURNAL",
    JOURNAL_DAMAGED: "JOURNAL DAMAGED",
    CRASH_LOOP: "CRASH LOOP",
    START_FAILED: "START FAILED",
    JOURNAL_FULL: "JOURNAL FULL",
    JOURNAL_FILLING: "JOURNAL FILLING",
    SENSOR_CHAIN: "SENSOR CHAIN",
    SENSOR_STUCK: "SENSOR STUCK",
    KEYPAD_MISSING: "NO KEYPAD",
    KEY_STUCK: "KEY STUCK",
    DISPLAY_MISSING: "NO DISPLAY",
    CONFIGURATION_WAITING: "NEW SETUP WAITS",
    MOTOR_RUNS_ON: "MOTOR RUNS ON",
    DICE_HEAD_SILENT: "NO DICE HEAD",
}


class Locked(Exception):
    """The table cannot play, and says why."""

    def __init__(self, code: int, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail


class Restart(Exception):
    """The table restarts on purpose, which is no crash."""


def title(code: int) -> str:
    return f"F{code:02d} {NAMES.get(code, 'UNKNOWN')}"


def titles(active: int) -> list[str]:
    """The faults in a set of codes, the gravest first."""
    return [title(code) for code in sorted(NAMES) if active >> code & 1]
