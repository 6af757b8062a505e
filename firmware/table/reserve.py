"""The room that a filling journal keeps back, so that every live wager can be settled and paid."""

from firmware import commands, const
from firmware.commands import SPOT_BITS, SPOT_MASK, Command
from firmware.games.game import Game
from firmware.games.wager import LIVE, LOCKED
from firmware.journal.records import HEADER_BYTES, MAX_OUTCOME_BYTES, TAG_BYTES
from firmware.ledger.ledger import Ledger

_CAN_WAIT = (commands.BET, commands.BUY_IN, commands.LATE_CHIP, commands.CONFIG_COPY)
_ENDINGS = (commands.CLEAR, commands.PAID, commands.MOVED, commands.CASH_OUT, commands.CANCEL)
# What a live wager may need before it can be settled, paid or called off.
_HELP = (commands.SIGN_IN, commands.APPROVE, commands.WRONG_PIN, commands.REFUND)
_OF_A_THROW = (commands.READING, commands.DISAGREEMENT, commands.NO_ROLL)

# Fewer than one hand in 10^18 is longer, crapless or not. Every wager ends with its hand.
LONGEST_HAND = 350

# The most that each thing takes. Two bytes of seconds span four hours between records.
_BARE = HEADER_BYTES + 2 + TAG_BYTES
_ROLL = _BARE + 2
_MOVE = const(8)
_PAID = _BARE + 8 + 3 * _MOVE
_MOVED = _BARE + 2 + _MOVE
_KEY_TURN = 2 * (_BARE + 1)
# A slot may be in the void that crosses the line, twice, and then it is settled. What it was owed
# already may take three steps, and what its live wager comes to one; each time with the key.
_SLOT = 3 * MAX_OUTCOME_BYTES + 2 * _MOVED + 2 * (_PAID + _KEY_TURN)
# A crash report that crosses the line, the end of every fault, one close, and the door shutting.
_NOTES = const(1024)
# Beside its roll, a shaker's throw has a close and perhaps a reading.
_THROW = 2 * _BARE + 4
_CORRECTIONS = const(1024)
# Between the last new wager and the reserve, all else is recorded as usual.
_GRACE = const(3 * 1024)


class Reserve:
    """Four levels of free space, in bytes."""

    def __init__(self, game: Game, has_shaker: bool = False) -> None:
        slots = len(game.wagers) * game.spots
        # Below this, nothing is recorded: a roll that settled every slot might not fit.
        self.floor = _KEY_TURN + _PAID + slots * MAX_OUTCOME_BYTES
        # Below this, only what cannot come again is recorded, so the room is sure to last.
        self.essential = self.floor + LONGEST_HAND * _ROLL + slots * _SLOT + _NOTES
        # A spot may cash out twice: what it has now, and what its live wagers win.
        self.essential += game.spots * 2 * (_BARE + 8 + _KEY_TURN)
        # Below this, only what winds play down is recorded: the shaker and corrections too.
        self.settling = self.essential + _CORRECTIONS + (LONGEST_HAND * _THROW if has_shaker else 0)
        # Below this, no new wager is taken.
        self.wagers = self.settling + _GRACE

    def has_room(self, free: int, command: Command, ledger: Ledger) -> bool:
        if free >= self.wagers:
            return True
        if free >= self.floor and _winds_down(command, ledger):
            return free >= self.essential or not _may_repeat(command, ledger)
        return free >= self.settling and command.kind not in _CAN_WAIT


def _winds_down(command: Command, ledger: Ledger) -> bool:
    """Whether a command ends something that was begun."""
    kind = command.kind
    game = ledger.game
    if kind in _ENDINGS or kind in _HELP:
        return True
    if kind == commands.KEY:
        return not command.on
    if kind == commands.DOOR:
        return not command.open
    if kind == commands.FAULT:
        return not command.active
    if kind == commands.BET:
        slot = command.slot
        return not command.stake and game.wagers[slot >> SPOT_BITS].stakes[slot & SPOT_MASK] > 0
    if kind == commands.CLOSE:
        if command.source == commands.SHAKER or ledger.throw.needs_close():
            return game.any_live()
        return any(wager.sets[LIVE] & ~wager.sets[LOCKED] for wager in game.wagers)
    if ledger.throw.state() and (kind in _OF_A_THROW or kind == game.throw_kind):
        return True
    return game.moves_toward_settlement(command)


def _may_repeat(command: Command, ledger: Ledger) -> bool:
    begins_a_throw = command.kind == commands.CLOSE and command.source == commands.SHAKER
    return begins_a_throw or command.kind in _HELP or ledger.game.is_correction(command)
