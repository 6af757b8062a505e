"""What a command did to money: settlements, reversals and refunds."""

SETTLEMENT = 0
REVERSAL = 1
REFUND = 2
TYPES = ("settlement", "reversal", "refund")

# Flags
HELD = 1  # waits for the supervisor's key
TAX = 2
DECLARED = 4  # rests on the dealer's word, not on cards
CREDIT = 8  # goes to the spot's credit meter, not to the dealer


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

    def rows(self) -> list[tuple[int, int, int, int, int, int]]:
        """A copy in the form that a decoded record has."""
        return [
            (
                self.type[i],
                self.slot[i],
                self.level[i],
                self.stake[i],
                self.returned[i],
                self.flags[i],
            )
            for i in range(self.count)
        ]
