"""A craps table: takes wagers, locks them, settles them, and takes a roll back."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from host_tools.rules.config import Config
from host_tools.rules.craps.offer import offers_of
from host_tools.rules.craps.phase import WINDOW_IN_WORDS, Phase
from host_tools.rules.craps.throw import FACES, POINT_NUMBERS, Throw, throw_of
from host_tools.rules.craps.wager_rule import Progress, WagerRule
from host_tools.rules.limits import STANDARD, check_stake, limits_of
from host_tools.rules.outcome import Outcome, Refusal

VOID_DEPTH = 8

Place = tuple[int, str]  # spot, wager name
_Step = tuple[Progress, int, bool]  # the new progress, its level, and whether it settles


class StandingWager(NamedTuple):
    """Immutable, so that the history of rolls can share it instead of copying it."""

    stake: int
    locked: bool
    progress: Progress
    level: int


class _PastRoll(NamedTuple):
    phase_before: Phase
    wagers_before: dict[Place, StandingWager]
    settlements: tuple[Outcome, ...]

    def survivors(self) -> set[Place]:
        return self.wagers_before.keys() - {(each.spot, each.wager) for each in self.settlements}


class CrapsTable:
    """Each command returns the money that it moved, or raises Refusal and changes nothing."""

    def __init__(self, config: Config) -> None:
        self.wagers: dict[Place, StandingWager] = {}
        self.betting_closed = False
        self._offers = offers_of(config)
        self.limits = limits_of(config)[STANDARD]  # those in force
        self._game: str = config["game"]
        self._spots: int = config["spots"]
        self.phase = Phase()
        self._history: deque[_PastRoll] = deque(maxlen=VOID_DEPTH)

    @property
    def point(self) -> int | None:
        return self.phase.point

    def bet(self, spot: int, wager: str, cents: int) -> list[Outcome]:
        """Set a stake, or take it down with 0."""
        self._check_bet(spot, wager, cents)
        if cents == 0:
            self.wagers.pop((spot, wager), None)
        else:
            start = self._offers[wager].rule.start
            self.wagers[spot, wager] = StandingWager(cents, False, start, 0)
        return []

    def close(self) -> list[Outcome]:
        """No more bets: every standing wager is locked until it settles."""
        if not self.betting_closed:
            self.betting_closed = True
            for place, wager in self.wagers.items():
                if not wager.locked:
                    self.wagers[place] = StandingWager(wager.stake, True, wager.progress, 0)
        return []

    def no_roll(self) -> list[Outcome]:
        """The dice were thrown, so betting had closed, but the throw does not count."""
        return self.close()

    def roll(self, a: int, b: int) -> list[Outcome]:
        """Count a throw, settle what it decides, losses first, and reopen betting."""
        if a not in FACES or b not in FACES:
            raise Refusal(f"a die shows 1 to 6, so {a} and {b} is not a throw")
        self.close()
        throw = throw_of(self._game, self.point, a, b)

        standing = self.wagers.copy()
        settled = []
        steps: dict[tuple[str, Progress], _Step] = {}  # wagers placed together move together
        for place, wager in self.wagers.items():
            before = wager.progress
            step = steps.get(alike := (place[1], before))
            if not step:
                step = steps[alike] = _step(self._offers[place[1]].rule, before, throw)
            progress, level, settles = step
            if settles:
                del standing[place]
                settled.append(self._settlement(place, wager.stake, level))
            elif progress is not before:
                standing[place] = StandingWager(wager.stake, True, progress, level)
        settlements = _losses_first(settled)

        self._history.append(_PastRoll(self.phase, self.wagers, tuple(settlements)))
        self.phase = self.phase.after(throw)
        self.wagers = standing
        self.betting_closed = False
        return settlements

    def void(self) -> list[Outcome]:
        """Take back the last roll. Checking the supervisor's key is the caller's job."""
        if not self._history:
            raise Refusal("there is no roll to take back")
        past = self._history.pop()

        # A wager that outlived the roll is locked, so it still holds its place. Whatever stands
        # anywhere else was placed since, even in a place that the roll had just cleared.
        survivors = past.survivors()
        reversals = [replace(settlement, type="reversal") for settlement in past.settlements]
        refunds = [
            Outcome("refund", spot, name, wager.stake, level=0, returned=wager.stake)
            for (spot, name), wager in sorted(self.wagers.items())
            if (spot, name) not in survivors
        ]

        self.phase = past.phase_before
        self.wagers = past.wagers_before
        self.betting_closed = True
        return reversals + refunds

    def refund(self, spot: int, wager: str) -> list[Outcome]:
        """Cancel a live wager, locked or not. No void brings it back."""
        for wagers in self._states_with((spot, wager)):
            stake = wagers.pop((spot, wager)).stake
        return [Outcome("refund", spot, wager, stake, level=0, returned=stake)]

    def restake(self, spot: int, wager: str, cents: int) -> list[Outcome]:
        """Correct a live wager's stake, as if it had been that all along."""
        states = self._states_with((spot, wager))
        check_stake(self.limits, wager, cents)
        for wagers in states:
            wagers[spot, wager] = wagers[spot, wager]._replace(stake=cents)
        return []

    def set_point(self, point: int | None) -> list[Outcome]:
        """Follow the puck. A point means that a hand has begun, and that no 7 was just rolled."""
        if point is None:
            self.phase = self.phase._replace(point=None)
        elif point in POINT_NUMBERS[self._game]:
            self.phase = Phase(point, follows_seven=False, shooter_has_set_point=True)
        else:
            raise Refusal(f"{point} is not a point in {self._game}")
        return []

    def forget(self) -> None:
        """No void reaches back past this moment."""
        self._history.clear()

    def _states_with(self, place: Place) -> list[dict[Place, StandingWager]]:
        """The standing wagers now, and before each roll that this live wager has outlived."""
        if place not in self.wagers:
            raise Refusal(f"spot {place[0]} has no live {place[1]}")
        states = [self.wagers]
        for past in reversed(self._history):
            if place not in past.survivors():
                break
            states.append(past.wagers_before)
        return states

    def _check_bet(self, spot: int, wager: str, cents: int) -> None:
        if not 1 <= spot <= self._spots:
            raise Refusal(f"there is no spot {spot}: this table has 1 to {self._spots}")
        if wager not in self._offers:
            raise Refusal(f"this table does not offer {wager}")
        if self.betting_closed:
            raise Refusal("betting is closed")

        standing = self.wagers.get((spot, wager))
        if standing is not None and standing.locked:
            raise Refusal(f"{wager} on spot {spot} is locked until it settles")

        offer = self._offers[wager]
        if not self.phase.is_in(offer.window):
            raise Refusal(f"{wager} is open only {WINDOW_IN_WORDS[offer.window]}")
        if cents:
            check_stake(self.limits, wager, cents)

    def _settlement(self, place: Place, stake: int, level: int) -> Outcome:
        spot, wager = place
        offer = self._offers[wager]
        returned = offer.paytable.returned(stake, level, offer.max_win)
        return Outcome("settlement", spot, wager, stake, level, returned)


def _step(rule: WagerRule, before: Progress, throw: Throw) -> _Step:
    progress = rule.advance(before, throw)
    return progress, rule.level(progress), rule.settles(progress, throw)


def _losses_first(settlements: Iterable[Outcome]) -> list[Outcome]:
    return sorted(settlements, key=lambda each: (each.returned > 0, each.spot, each.wager))
