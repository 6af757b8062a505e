"""The room that a filling journal keeps back, so that every live wager can be settled and paid."""

from firmware import const
from firmware.games.game import Game
from firmware.journal.records import HEADER_BYTES, MAX_OUTCOME_BYTES, TAG_BYTES

# Fewer than one hand in 10^18 is longer, crapless or not. Every wager ends with its hand.
LONGEST_HAND = 350

# The most that each thing takes. Two bytes of seconds span four hours between records.
_BARE = HEADER_BYTES + 2 + TAG_BYTES
_ROLL = _BARE + 2
_PAID = _BARE + 8
_KEY_TURN = 2 * (_BARE + 1)
# A slot may be in the void that crosses the line, twice. Then it is settled and cleared, and paid
# twice, each time with the key: what it was owed already, and what its live wager wins.
_SLOT = 3 * MAX_OUTCOME_BYTES + _BARE + 2 * (_PAID + _KEY_TURN)
# A crash report that crosses the line, the end of every fault, one close, and the door shutting.
_NOTES = const(1024)
# Between the last new wager and the reserve, all else is recorded as usual.
_GRACE = const(3 * 1024)


class Reserve:
    """Three levels of free space, in bytes."""

    def __init__(self, game: Game) -> None:
        slots = len(game.wagers) * game.spots
        # Below this, nothing is recorded: a roll that settled every slot might not fit.
        self.floor = _ROLL + slots * MAX_OUTCOME_BYTES
        # Below this, only what winds play down is recorded.
        self.settling = self.floor + LONGEST_HAND * _ROLL + slots * _SLOT + _NOTES
        # A spot may cash out twice: what it has now, and what its live wagers win.
        self.settling += game.spots * 2 * (_PAID + _KEY_TURN)
        # Below this, no new wager is taken.
        self.wagers = self.settling + _GRACE
