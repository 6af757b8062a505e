"""What the rest of the firmware may ask of any game."""

from firmware import const
from firmware.commands import BET, SPOT_BITS, SPOT_MASK, TABLE, VOID, Command
from firmware.games.blocks import count_bits
from firmware.games.history import History
from firmware.games.wager import FRESH, LIVE, LOCKED, Wager
from firmware.money import dollars
from firmware.outcomes import REFUND, Outcomes
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.refusals import Code

VOID_DEPTH = 8


class Game:
    """A game checks a command with `forbids`, and then cannot fail to `apply` it.

    Neither call allocates, though a correction may. All state is in `regions`, so a checkpoint
    needs to know no rules.
    """

    family: str  # names the modules that hold its words and its keypad
    name: str
    spots: int
    dice: int  # in a throw
    throw_kind: int  # the command that they make
    wagers: list[Wager]
    regions: dict[str, memoryview]
    history: History  # of one block of cells, which ends with the wagers'
    settles_piecemeal = False  # whether a game's outcomes can come before its last command
    losers_first = True  # or else the dealer takes and pays spot by spot
    outcomes_a_slot = 2  # the most that one command gives: a void can reverse and refund

    def forbids(self, command: Command) -> "Code | None":
        """Why the rules forbid this command now, or None. Changes nothing."""
        raise NotImplementedError

    def wants_key(self, command: Command) -> "Code | None":
        """What this command gets without the supervisor's key, if it needs it."""
        return "key-for-void" if command.kind == VOID else None

    def apply(self, command: Command, outcomes: Outcomes) -> None:
        """Carry out a command that was not refused, adding to `outcomes` in their order."""
        raise NotImplementedError

    def betting_closed(self) -> bool:
        raise NotImplementedError

    def shut_by(self, index: int) -> "Code | None":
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

    def has_point(self, point: int) -> bool:
        """Whether the puck can stand there. 0 is off."""
        return False

    def set_point(self, point: int) -> None:
        raise NotImplementedError

    def go_on_from(self, earlier: "Game") -> None:
        """Keep what outlasts the wagers, when a new configuration takes over."""

    def refund(self, slot: int, outcomes: Outcomes) -> None:
        spot = slot & SPOT_MASK
        wager = self.wagers[slot >> SPOT_BITS]
        wager.report(outcomes, REFUND, spot, 0, wager.stakes[spot])
        for version in self._versions(slot):
            version.place(spot, 0, TABLE)

    def restake(self, slot: int, cents: int) -> None:
        for version in self._versions(slot):
            version.stakes[slot & SPOT_MASK] = cents

    def _versions(self, slot: int) -> list[Wager]:
        """A live wager now, and in each earlier state that has it, so a void keeps a change."""
        index = slot >> SPOT_BITS
        wager = self.wagers[index]
        versions = [wager]
        from_the_end = sum(each.size for each in self.wagers[index:])
        for state in self.history.latest_first():
            if versions[-1].sets[FRESH] >> (slot & SPOT_MASK) & 1:
                break
            memory = state[-from_the_end:][: wager.size]
            versions.append(Wager(wager.terms, wager.label, index, memory, self.spots))
        return versions

    def any_live(self) -> bool:
        for wager in self.wagers:  # noqa: SIM110 - a generator would allocate
            if wager.sets[LIVE]:
                return True
        return False

    def live_count(self) -> int:
        return sum(count_bits(wager.sets[LIVE]) for wager in self.wagers)

    def forbids_bet(self, slot: int, cents: int) -> "Code | None":
        index = slot >> SPOT_BITS
        spot = slot & SPOT_MASK
        if not 0 <= index < len(self.wagers) or spot >= self.spots:
            return "no-such-slot"
        wager = self.wagers[index]
        if wager.sets[LOCKED] >> spot & 1:
            return "wager-locked"
        return self.shut_by(index) or (wager.terms.forbids(cents) if cents else None)

    def explain(self, code: "Code", slot: int) -> Refusal:
        """A code in words. Those for a bet name the wager at its slot, and its limits."""
        if slot >> SPOT_BITS not in range(len(self.wagers)):
            return Refusal(code)
        terms = self.wagers[slot >> SPOT_BITS].terms
        return Refusal(code, terms.name, dollars(terms.min), dollars(terms.max))

    # The same four answers in words, for programs on a host.

    def refusal(self, command: Command) -> str | None:
        code = self.forbids(command)
        return code and self._words(code, command.slot if command.kind == BET else 0)

    def needs_key(self, command: Command) -> str | None:
        return self._words(self.wants_key(command), 0)

    def shut_reason(self, index: int) -> str | None:
        return self._words(self.shut_by(index), index << SPOT_BITS)

    def bet_refusal(self, slot: int, cents: int) -> str | None:
        return self._words(self.forbids_bet(slot, cents), slot)

    def _words(self, code: "Code | None", slot: int) -> str | None:
        return self.explain(code, slot).words if code else None
