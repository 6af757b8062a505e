"""What the rest of the firmware may ask of any game."""

from firmware.commands import SPOT_BITS, SPOT_MASK, VOID, Command
from firmware.games.blocks import count_bits
from firmware.games.wager import LIVE, LOCKED, Wager
from firmware.outcomes import Outcomes

VOID_DEPTH = 8


class Game:
    """A game checks a command with `refusal`, and then cannot fail to `apply` it.

    Neither call allocates. All state is in `regions`, so a checkpoint needs to know no rules.
    """

    family: str  # names the modules that hold its words and its keypad
    name: str
    spots: int
    dice: int  # in a throw
    throw_kind: int  # the command that they make
    wagers: list[Wager]
    regions: dict[str, memoryview]
    settles_piecemeal = False  # whether a game's outcomes can come before its last command
    losers_first = True  # or else the dealer takes and pays spot by spot
    outcomes_a_slot = 2  # the most that one command gives: a void can reverse and refund

    def refusal(self, command: Command) -> str | None:
        """Why the rules forbid this command now, or None. Changes nothing."""
        raise NotImplementedError

    def needs_key(self, command: Command) -> str | None:
        """The refusal that this command gets without the supervisor's key, if it needs it."""
        return "void needs the supervisor's key" if command.kind == VOID else None

    def apply(self, command: Command, outcomes: Outcomes) -> None:
        """Carry out a command that was not refused, adding to `outcomes` in their order."""
        raise NotImplementedError

    def betting_closed(self) -> bool:
        raise NotImplementedError

    def shut_reason(self, index: int) -> str | None:
        """Why the wager at this index takes no new stake now, or None if it is open."""
        raise NotImplementedError

    def ends_game(self, command: Command, outcomes: Outcomes) -> bool:
        """Whether the command just applied completes one of the games kept for recall."""
        raise NotImplementedError

    def moves_toward_settlement(self, command: Command) -> bool:
        """Whether live wagers need this command. A full journal keeps room for those."""
        raise NotImplementedError

    def is_correction(self, command: Command) -> bool:
        """Whether it enters again what was entered before, and so could come without end."""
        return False

    def marker(self, signal: str, index: int) -> int:
        """The lit lamps of a shared marker, one bit each. `index` is its wager's, or -1."""
        raise NotImplementedError

    def headline(self) -> str:
        """The state of play in at most 13 characters."""
        raise NotImplementedError

    def level_name(self, slot: int, level: int) -> str:
        return str(level)

    def describe(self, kind: int, fields: list[int]) -> str:
        """The fields of one of this game's own commands, in words."""
        raise NotImplementedError

    def any_live(self) -> bool:
        for wager in self.wagers:  # noqa: SIM110 - a generator would allocate
            if wager.sets[LIVE]:
                return True
        return False

    def live_count(self) -> int:
        return sum(count_bits(wager.sets[LIVE]) for wager in self.wagers)

    def bet_refusal(self, slot: int, cents: int) -> str | None:
        index = slot >> SPOT_BITS
        spot = slot & SPOT_MASK
        if not 0 <= index < len(self.wagers) or spot >= self.spots:
            return "this table has no such wager or spot"
        wager = self.wagers[index]
        if wager.sets[LOCKED] >> spot & 1:
            return "that wager is locked until it settles"
        return self.shut_reason(index) or (wager.terms.stake_refusal(cents) if cents else None)
