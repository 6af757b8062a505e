"""The cards that lie on an Asia Poker felt, and what came of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from firmware import commands, outcomes
from firmware.cards import DEALER, card_name
from firmware.journal.records import Record
from firmware.outcomes import Outcome
from host_tools.journal.events import place_of
from host_tools.rules.asia.setting import describe_setting
from host_tools.rules.config import Config
from host_tools.sign import Posting, postings_of
from host_tools.sign.postings import posted_dollars

_NEXT_ROUND = (commands.BET, commands.CLOSE, commands.FIRST_DIE, commands.SHAKE, commands.DRAW)


@dataclass
class _Round:
    cards: dict[int, list[int]] = field(default_factory=dict)
    surrenders: list[Outcome] = field(default_factory=list)
    settlements: list[Outcome] | None = None  # once it has been settled


def deal_of(records: Sequence[Record], config: Config) -> dict[int, dict[str, Any]]:
    """By seat, the dealer's being 0. A result stays until the next round begins, or a void."""
    shown = _round_shown(records)
    wheel = config["wagers"][0].get("wheel", "lowest")
    settings = {seat: describe_setting(cards, wheel) for seat, cards in shown.cards.items()}
    seats: dict[int, dict[str, Any]] = {
        seat: {
            "cards": [card_name(card) for card in setting.cards],
            "classes": [name.replace("-", " ") for name in setting.class_names],
        }
        for seat, setting in settings.items()
    }
    postings = {each.name: each for each in postings_of(config)}
    for outcome in shown.surrenders + (shown.settlements or []):
        seat, name = place_of(outcome.slot, config)
        posting, said = postings[name], seats.setdefault(seat, {})
        if outcome in shown.surrenders:
            why = "surrendered"
        elif name == "asia-bonus":
            why = _bonus_reason(outcome, posting)
        elif seat in settings and DEALER in settings and not outcome.flags & outcomes.DECLARED:
            verdicts = settings[seat].verdicts(settings[DEALER])
            said["verdicts"] = ["copy: lost" if each == "copy" else each for each in verdicts]
            why = "a foul" if settings[seat].foul else f"won {outcome.level} of 3 hands"
        else:
            why = "declared by the dealer"
        win = outcome.returned - outcome.stake
        result = f"{'wins' if outcome.returned else 'loses'} {posted_dollars(abs(win))}"
        text = f"{posting.title} {result}: {why}"
        said.setdefault("results", []).append({"text": text, "won": bool(outcome.returned)})
    return seats


def _round_shown(records: Sequence[Record]) -> _Round:
    shown = _Round()
    settled: list[_Round] = []
    for record in records:
        results = [each for each in record.outcomes if each.type == outcomes.SETTLEMENT]
        match record.kind:
            case commands.HAND:
                shown.cards[record.seat] = record.cards()
            case commands.SURRENDER:
                shown.surrenders += results
            case commands.SETTLE:
                shown.settlements = results
                settled.append(shown)
            case commands.VOID:
                shown = settled.pop() if settled else _Round()
                shown.settlements = None
            case commands.MISDEAL:
                shown = _Round()
            case kind if kind in _NEXT_ROUND and shown.settlements is not None:
                shown = _Round()
    return shown


def _bonus_reason(outcome: Outcome, posting: Posting) -> str:
    odds = next((pay.odds for pay in posting.pays if outcome.level in pay.levels), None)
    if not odds:
        return "no hand on the paytable"
    is_capped = outcome.returned - outcome.stake == posting.max_win
    capped = ", up to the maximum win" if is_capped else ""
    return f"{posting.levels[outcome.level]} at {odds}{capped}"
