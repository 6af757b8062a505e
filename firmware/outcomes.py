"""What a command did to money: settlements, reversals, refunds, and moves of chips."""

from collections import namedtuple

SETTLEMENT = 0
REVERSAL = 1
REFUND = 2
TYPES = ("settlement", "reversal", "refund")
MOVE = 3  # no outcome, but a row like one: its level is its way, and its stake its amount

# The ways that chips move, in the order that a dealer makes them.
TAKE = 0
COLLECT = 1
PAY = 2
HAND_BACK = 3
RESTORE = 4
PUT_UP = 5
# For each way: from where, and to where.
WAYS = (
    ("felt", "tray"),
    ("player", "tray"),
    ("tray", "player"),
    ("felt", "player"),
    ("tray", "felt"),
    ("player", "felt"),
)

# Flags
HELD = 1  # waits for the supervisor's key
TAX = 2
DECLARED = 4  # rests on the dealer's word, not on cards
CREDIT = 8  # goes to the spot's credit meter, not to the dealer

# As a decoded record holds them.
Outcome = namedtuple("Outcome", ("type", "slot", "level", "stake", "returned", "flags"))
Move = namedtuple("Move", ("way", "slot", "cents"))


class Outcomes:
    """The outcomes of the latest command, in columns of fixed length."""

    def __init__(self, capacity: int) -> None:
        self.count = 0
        self.type = bytearray(capacity)
        self.slot = bytearray(capacity)
        self.level = bytearray(capacity)
        self.stake = [0] * capacity
        self.returned = [0] * capacity
        self.flags = bytearray(capacity)

    def add(self, type_: int, slot: int, level: int, stake: int, returned: int, flags: int) -> None:
        row = self.count
        self.type[row] = type_
        self.slot[row] = slot
        self.level[row] = level
        self.stake[row] = stake
        self.returned[row] = returned
        self.flags[row] = flags
        self.count = row + 1

    def rows(self) -> list[Outcome]:
        """A copy in the form that a decoded record has."""
        return [
            Outcome(
                self.type[i],
                self.slot[i],
                self.level[i],
                self.stake[i],
                self.returned[i],
                self.flags[i],
            )
            for i in range(self.count)
        ]
