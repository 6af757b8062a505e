"""An Asia Poker table: six seats, each with a main wager and perhaps a bonus."""

from firmware import commands, const
from firmware.cards import BONUS_CLASSES, DEALER, hand_text
from firmware.commands import SPOT_BITS, SPOT_MASK, Command
from firmware.games.asia import round as round_layout
from firmware.games.asia.referee import Referee
from firmware.games.asia.round import HAS_DECLARED, HAS_HAND, POSITIONS, Round
from firmware.games.blocks import cells
from firmware.games.game import VOID_DEPTH, Game
from firmware.games.history import History
from firmware.games.terms import Terms
from firmware.games.wager import Wager, cells_needed
from firmware.outcomes import DECLARED, HELD, REFUND, REVERSAL, SETTLEMENT, Outcomes
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.refusals import Code

_EVEN_MONEY = {"2": "1 to 1", "3": "1 to 1"}
_STARTS = (commands.SHAKE, commands.DRAW)
_ENTRIES = (commands.HAND, commands.DECLARE, commands.SURRENDER)
_ENDINGS = (commands.SETTLE, commands.MISDEAL, commands.VOID)
_PROGRESS = _STARTS + _ENTRIES + (commands.SETTLE, commands.MISDEAL)


class AsiaPoker(Game):
    """Seats count from 1, and a seat's spot is one less."""

    family = "asia"
    dice = 3
    throw_kind = commands.SHAKE
    settles_piecemeal = True
    losers_first = False
    outcomes_a_slot = 3  # a void can reverse a round, and reverse and refund a surrender

    def __init__(self, config: "dict[str, Any]") -> None:
        self.name = config["game"]
        self.spots = config["spots"]
        offered = config["wagers"]
        if self.spots >= POSITIONS or offered[0]["name"] != "asia-poker":
            raise ValueError("Asia Poker has up to six seats, and needs its main wager")
        size = cells_needed(self.spots, self.spots)  # no place is used, but checkpoints have them
        state = self._state = cells(round_layout.CELLS + size * len(offered))
        self.round = Round(state[: round_layout.CELLS])
        self.wagers = []
        for index, settings in enumerate(offered):
            start = round_layout.CELLS + index * size
            if index:
                terms, label = Terms(settings, len(BONUS_CLASSES) - 1), "BONUS"
            else:
                terms, label = Terms(dict(settings, pays=_EVEN_MONEY), 3), "MAIN"
            self.wagers.append(Wager(terms, label, index, state[start : start + size], self.spots))
        declare_up_to = BONUS_CLASSES.index(offered[-1].get("declare_up_to", "full-house"))
        self.referee = Referee(self.round, offered[0].get("wheel") == "second", declare_up_to)
        self.history = History(state, VOID_DEPTH)
        self._present = cells(len(state))
        self.regions = {"asia": state, "history": self.history.memory}

    def is_playing(self, seat: int) -> bool:
        return 1 <= seat <= self.spots and self.wagers[0].stakes[seat - 1] > 0

    def has_bonus(self, seat: int) -> bool:
        return len(self.wagers) > 1 and self.wagers[1].stakes[seat - 1] > 0

    def next_seat(self) -> int:
        """The first seat that still needs a result, or 0."""
        for seat in range(1, self.spots + 1):
            if self.is_playing(seat) and not self._has_result(seat):
                return seat
        return 0

    def forbids(self, command: Command) -> "Code | None":
        kind = command.kind
        if kind == commands.BET:
            return self.forbids_bet(command.slot, command.stake) or self._lone_bonus(command)
        if command.source == commands.SHAKER:
            # It begins a throw with a close, and ends a failed one with a no-roll.
            return "started" if self.round.start() >= 0 else None
        if kind == commands.CLOSE:
            return None
        if kind == commands.VOID:
            return "no-round-to-void" if self.history.is_empty() else None
        if kind == commands.MISDEAL:
            return None if self.round.closed() or self.any_live() else "no-round"
        if kind in _STARTS:
            return self._start_refusal(command)
        if kind != commands.SETTLE and kind not in _ENTRIES:
            return "not-asia-poker"
        if self.round.start() < 0:
            return "not-started"
        if kind != commands.SETTLE:
            return self._entry_refusal(command)
        seat = self._unsettled_seat()
        return self.referee.settle_refusal(seat) if seat else None

    def explain(self, code: "Code", slot: int) -> Refusal:
        if code in ("no-result", "contradicted"):
            return Refusal(code, self._unsettled_seat())
        return super().explain(code, slot)

    def wants_key(self, command: Command) -> "Code | None":
        if command.kind == commands.DECLARE and command.bonus > self.referee.declare_up_to:
            return "key-for-class"
        return super().wants_key(command)

    def apply(self, command: Command, outcomes: Outcomes) -> None:
        kind = command.kind
        if kind == commands.BET:
            self._bet(command, outcomes)
        elif kind == commands.HAND:
            self.round.enter_hand(command.seat, command.fields)
        elif kind == commands.DECLARE:
            self.round.declare(command.seat, command.won, command.bonus)
        elif kind == commands.SURRENDER:
            _end(self.wagers[0], command.seat, SETTLEMENT, 0, 0, outcomes)
            self.round.surrendered[command.seat] = outcomes.stake[0]
            self.round.surrendered_flags[command.seat] = outcomes.flags[0]
        elif kind == commands.SETTLE:
            self.history.push()
            self._settle(SETTLEMENT, outcomes)
        elif kind == commands.MISDEAL:
            for seat in range(1, self.spots + 1):
                self._refund(seat, outcomes)
            self.round.clear()
        elif kind == commands.VOID:
            self._void(outcomes)
        else:
            self.round.close()
            for wager in self.wagers:
                wager.lock()
            if kind == commands.SHAKE:
                self.round.count_to(command.first + command.second + command.third)
            elif kind == commands.DRAW:
                self.round.count_to(command.number)

    def betting_closed(self) -> bool:
        return self.round.closed()

    def shut_by(self, index: int) -> "Code | None":
        return "closed-for-round" if self.round.closed() else None

    def ends_game(self, command: Command, outcomes: Outcomes) -> bool:
        return command.kind in _ENDINGS

    def moves_toward_settlement(self, command: Command) -> bool:
        return self.any_live() and command.kind in _PROGRESS

    def is_correction(self, command: Command) -> bool:
        if command.kind == commands.HAND:
            return self.round.has(HAS_HAND, command.seat)
        return command.kind == commands.DECLARE and self.round.has(HAS_DECLARED, command.seat)

    def marker(self, signal: str, index: int) -> int:
        if self.round.start() < 0:
            return 0
        return 1 << self.round.start() if signal == "start" else 1 << self.next_seat() & ~1

    def headline(self) -> str:
        start = self.round.start()
        return "NEW ROUND" if start < 0 else f"START SEAT {start}" if start else "START DEALER"

    def level_name(self, slot: int, level: int) -> str:
        return BONUS_CLASSES[level] if slot >> SPOT_BITS else str(level)

    def describe(self, kind: int, fields: list[int]) -> str:
        if kind == commands.HAND:
            seat, *cards = fields
            return f"{seat or 'dealer'} {hand_text(cards)}"
        if kind == commands.DECLARE:
            seat, won, bonus = fields
            return f"{seat} {'win' if won else 'lose'} {BONUS_CLASSES[bonus]}"
        return " ".join(map(str, fields))

    def refund(self, slot: int, outcomes: Outcomes) -> None:
        super().refund(slot, outcomes)
        self._refund_lone_bonus(slot, outcomes)

    def _has_result(self, seat: int) -> bool:
        return self.round.has(HAS_DECLARED, seat) or self.round.is_proved(seat)

    def _lone_bonus(self, bet: Command) -> "Code | None":
        has_main = self.is_playing((bet.slot & SPOT_MASK) + 1)
        return "lone-bonus" if bet.stake and bet.slot >> SPOT_BITS and not has_main else None

    def _start_refusal(self, command: Command) -> "Code | None":
        if self.round.start() >= 0:
            return "started"
        if command.kind == commands.DRAW:
            return None if 1 <= command.number <= POSITIONS else "no-such-draw"
        sound = 1 <= command.first <= 6 and 1 <= command.second <= 6 and 1 <= command.third <= 6
        return None if sound else "no-such-face"

    def _entry_refusal(self, command: Command) -> "Code | None":
        seat = command.seat
        if not self.is_playing(seat) and (seat != DEALER or command.kind != commands.HAND):
            return "empty-seat"
        if command.kind == commands.HAND:
            return self.referee.hand_refusal(seat, command.fields)
        if command.kind == commands.DECLARE:
            return self.referee.declare_refusal(
                seat, command.won, command.bonus, self.has_bonus(seat)
            )
        if self.has_bonus(seat):
            return "bonus-stays"
        exposed = self.round.has(HAS_HAND, seat) or self.round.has(HAS_DECLARED, seat)
        return "exposed" if exposed else None

    def _unsettled_seat(self) -> int:
        """The first seat that cannot be settled as it stands, or 0."""
        for seat in range(1, self.spots + 1):
            if self.is_playing(seat) and self.referee.settle_refusal(seat):
                return seat
        return 0

    def _bet(self, command: Command, outcomes: Outcomes) -> None:
        slot = command.slot
        self.wagers[slot >> SPOT_BITS].place(slot & SPOT_MASK, command.stake, command.source)
        self._refund_lone_bonus(slot, outcomes)

    def _refund_lone_bonus(self, slot: int, outcomes: Outcomes) -> None:
        seat = (slot & SPOT_MASK) + 1
        if not self.is_playing(seat):
            self._refund(seat, outcomes)

    def _settle(self, type_: int, outcomes: Outcomes) -> None:
        round_ = self.round
        for seat in range(1, self.spots + 1):
            if not self.is_playing(seat):
                continue
            for wager in self.wagers:
                stake = wager.stakes[seat - 1]
                if not stake:
                    continue
                if wager.first_slot:
                    level = self.referee.bonus_class(seat)
                    flags = 0 if round_.has(HAS_HAND, seat) else DECLARED
                    if level > self.referee.declare_up_to and type_ == SETTLEMENT:
                        flags |= HELD
                else:
                    level = self.referee.hands_won(seat)
                    flags = 0 if round_.is_proved(seat) else DECLARED
                _end(wager, seat, type_, level, wager.terms.returned(stake, level), outcomes)
                outcomes.flags[outcomes.count - 1] |= flags
        round_.clear()

    def _refund(self, seat: int, outcomes: Outcomes) -> None:
        for wager in self.wagers:
            if wager.stakes[seat - 1]:
                _end(wager, seat, REFUND, 0, wager.stakes[seat - 1], outcomes)

    def _void(self, outcomes: Outcomes) -> None:
        """Settling the earlier state again finds exactly what must be reversed."""
        earlier = self.history.pop()
        self._present[:] = self._state
        self._state[:] = earlier
        self._settle(REVERSAL, outcomes)
        self._state[:] = self._present
        for seat in range(1, self.spots + 1):
            stake = self.round.surrendered[seat]
            if stake:
                flags = self.round.surrendered_flags[seat]
                outcomes.add(REVERSAL, seat - 1, 0, stake, 0, flags)
                outcomes.add(REFUND, seat - 1, 0, stake, stake, flags)
            self._refund(seat, outcomes)
        self._state[:] = earlier


def _end(
    wager: Wager, seat: int, type_: int, level: int, returned: int, outcomes: Outcomes
) -> None:
    wager.report(outcomes, type_, seat - 1, level, returned)
    wager.place(seat - 1, 0, commands.TABLE)
