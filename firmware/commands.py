"""Every input becomes a command, and every accepted command becomes one journal record.

The numbers here are stored in journals: add to them, and never reuse one.
"""

from firmware.money import WIDE_BASE

# Play: what people ask of the table.
BET = 1
CLOSE = 2
ROLL = 3
NO_ROLL = 4
VOID = 5
CLEAR = 6
PAID = 7
SHAKE = 8
DRAW = 9
HAND = 10
SURRENDER = 11
SETTLE = 12
MISDEAL = 13
DECLARE = 14
BUY_IN = 15
CASH_OUT = 16
MOVED = 17

# Corrections: what a supervisor puts right, with a reason.
REFUND = 18
RESTAKE = 19
SET_POINT = 20
WRITE_OFF = 21
HAND_PAY = 22
CORRECTIONS = (REFUND, RESTAKE, SET_POINT, WRITE_OFF, HAND_PAY)
REASONS = ("miskeyed", "late-bet", "sensor", "player-left", "dispute", "other")

# Notes: what the table records of itself.
FIRST_NOTE = 32
BOOT = 32
CONFIG = 33
PROGRAM = 34
CLOCK = 35
KEY = 36
DOOR = 37
FAULT = 38
LATE_CHIP = 39
CRASH = 40
STEADY = 41
READING = 42
DISAGREEMENT = 43
DICE_SET = 44
FIRST_DIE = 45
CANCEL = 46
CONFIG_COPY = 47  # the configuration in force, again, for a host that lacks records
BY = 48  # who asked, from a page, for the very next record

# Notes of the shift: who works the table, and on what terms.
FIRST_OF_SHIFT = 56
STAFF = 56
SIGN_IN = 57
SIGN_OUT = 58
APPROVE = 59
WRONG_PIN = 60
OPEN_TABLE = 61
CLOSE_TABLE = 62
LIMITS = 63
WITH_A_PIN = (STAFF, SIGN_IN, APPROVE)

# kind: (name, the names of its whole-number fields)
KINDS: dict[int, tuple[str, tuple[str, ...]]] = {
    BET: ("bet", ("slot", "stake")),
    CLOSE: ("close", ()),
    ROLL: ("roll", ("first", "second")),
    NO_ROLL: ("no-roll", ("cause",)),
    VOID: ("void", ()),
    CLEAR: ("clear", ()),
    PAID: ("paid", ("slot", "collected", "high", "low")),
    SHAKE: ("shake", ("first", "second", "third")),
    DRAW: ("draw", ("number",)),
    HAND: ("hand", ("seat", "high1", "high2", "high3", "high4", "medium1", "medium2", "low")),
    SURRENDER: ("surrender", ("seat",)),
    SETTLE: ("settle", ()),
    MISDEAL: ("misdeal", ()),
    DECLARE: ("declare", ("seat", "won", "bonus")),
    BUY_IN: ("buy-in", ("spot", "amount")),
    CASH_OUT: ("cash-out", ("spot", "collected", "high", "low")),
    MOVED: ("moved", ("slot", "ways")),
    REFUND: ("refund", ("slot", "reason")),
    RESTAKE: ("restake", ("slot", "stake", "reason", "was")),
    SET_POINT: ("set-point", ("point", "reason")),
    WRITE_OFF: ("write-off", ("spot", "reason", "high", "low")),
    HAND_PAY: ("hand-pay", ("spot", "amount", "reason")),
    BOOT: ("boot", ("cause", "rebuilt")),
    CONFIG: ("config", ()),
    PROGRAM: ("program", ()),
    CLOCK: ("clock", ("day", "second")),
    KEY: ("key", ("on",)),
    DOOR: ("door", ("open",)),
    FAULT: ("fault", ("code", "active", "detail")),
    LATE_CHIP: ("late-chip", ("slot",)),
    CRASH: ("crash", ()),
    STEADY: ("steady", ()),
    READING: ("reading", ("refusal", "first", "second", "third")),
    DISAGREEMENT: ("disagreement", ("first", "second", "third")),
    DICE_SET: ("dice-set", ()),
    FIRST_DIE: ("first-die", ("face",)),
    CANCEL: ("cancel", ("cause",)),
    CONFIG_COPY: ("config-copy", ()),
    BY: ("by", ()),
    STAFF: ("staff", ("staff", "role")),
    SIGN_IN: ("sign-in", ("staff",)),
    SIGN_OUT: ("sign-out", ()),
    APPROVE: ("approve", ("staff",)),
    WRONG_PIN: ("wrong-pin", ("staff",)),
    OPEN_TABLE: ("open-table", ()),
    CLOSE_TABLE: ("close-table", ()),
    LIMITS: ("limits", ("limits",)),
}
MAX_FIELDS = 8

# Where a command came from.
TABLE = 0
SENSOR = 1
KEYPAD = 2
CONSOLE = 3
HOST = 4
SHAKER = 5
DICE_HEAD = 6
TERMINAL = 7  # a bet from a spot's credits, which the host passes on
SOURCES = ("table", "sensor", "keypad", "console", "host", "shaker", "dice-head", "terminal")

# Why a throw did not count.
CALLED = 0
DOME_OPENED = 1
MOTOR_RAN_ON = 2
DICE_DID_NOT_MOVE = 3
NO_ROLL_CAUSES = ("called", "dome opened", "motor did not stop", "dice did not move")

# Why a keyed die was cancelled.
BY_THE_DEALER = 0
TIMED_OUT = 1
COUNTED_ALREADY = 2
CANCEL_CAUSES = ("by the dealer", "no more dice came", "that throw was counted already")

POWER_ON = 0
WATCHDOG = 1
AFTER_CRASH = 2
NEW_SETUP = 3
BOOT_CAUSES = ("power-on", "watchdog", "after-crash", "new-setup")

NO_ROLE = 0
DEALER = 1
SUPERVISOR = 2
ROLES = ("none", "dealer", "supervisor")

# A slot is one wager at one spot: the wager's place in the configuration, then the spot from 0.
SPOT_BITS = 4
SPOT_MASK = 15


class Fields:
    """Gives a command or a record each of its `fields` by the name that KINDS has for it."""

    kind = 0
    fields: list[int]

    def __getattr__(self, name: str) -> int:
        names = KINDS[self.kind][1] if self.kind else ()
        if name not in names:
            raise AttributeError(name)
        return self.fields[names.index(name)]

    def faces(self) -> list[int]:
        """The dice of a roll, a shake, a reading or a disagreement."""
        names = KINDS[self.kind][1]
        return [face for face in self.fields[names.index("first") : len(names)] if face]

    def cards(self) -> list[int]:
        """Those of a hand, as it was set."""
        return self.fields[1:]

    def handed_over(self) -> int:
        """The cents that a `paid` or a `cash-out` gave the player. Below 0, they were collected."""
        cents = self.high * WIDE_BASE + self.low
        return -cents if self.collected else cents

    def credits_written_off(self) -> int:
        """A `write-off`'s debt in credits. Its moves are the chips that will not be collected."""
        return self.high * WIDE_BASE + self.low


class Command(Fields):
    """One command, made once and filled in again for each use, so that play does not allocate."""

    pieces: "list[bytes] | tuple[()]" = ()  # in place of a text that is too long to hold in one

    def __init__(self) -> None:
        self.kind = 0
        self.source = TABLE
        self.fields = [0] * MAX_FIELDS
        self.text = b""
        self.by = ""  # the login at a page, if it came from one

    def set(
        self, kind: int, source: int, first: int = 0, second: int = 0, third: int = 0
    ) -> "Command":
        self.kind = kind
        self.source = source
        self.text = b""
        fields = self.fields
        fields[0] = first
        fields[1] = second
        fields[2] = third
        return self

    def hand_over(self, cents: int) -> None:
        """Put what changed hands into a `paid` or a `cash-out`, so that its record proves it."""
        fields = self.fields
        fields[1] = int(cents < 0)
        fields[2] = abs(cents) // WIDE_BASE
        fields[3] = abs(cents) % WIDE_BASE
