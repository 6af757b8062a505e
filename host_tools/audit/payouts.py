"""Holds the moves that the dealer confirms against the count of chips."""

from firmware import commands
from firmware.journal.records import Record
from firmware.outcomes import COLLECT, PAY, TAKE
from host_tools.audit.chips import NOTHING_DUE, Chips, Move
from host_tools.audit.findings import Wrong, Wrongs
from host_tools.audit.places import Place, place_in_words
from host_tools.journal.events import kind_of
from host_tools.output.money import dollars
from host_tools.rules import Refusal

NO_LOSERS = "there is no losing wager to clear"
LOSERS_FIRST = "the losing wagers cleared first"
KEY_FOR_A_HOLD = "the supervisor's key on for a held win"


def wrong_bet(chips: Chips, own: list[Move], moves: list[Move]) -> Wrong:
    return _give_up(chips, [*own, *moves], (_listed(own), _listed(moves)))


def check_no_moves(chips: Chips, record: Record, moves: list[Move]) -> Wrongs:
    if moves:
        expected = f"no move of chips in `{kind_of(record)}`"
        yield _give_up(chips, moves, (expected, _listed(moves)))


def check_clear(chips: Chips, moves: list[Move]) -> Wrongs:
    """Raises Refusal."""
    if not moves and not chips.losers():
        raise Refusal(NO_LOSERS)
    if others := [move for move in moves if move.way != TAKE]:
        yield _give_up(chips, others, ("only losing stakes taken by `clear`", _listed(others)))
    for move in moves:
        if wrong := chips.move(move):
            yield _give_up(chips, [move], wrong)
        chips.review(move.place)
    for place in chips.losers():
        yield _left_behind(chips, place)


def check_order(chips: Chips, moves: list[Move], losers_first: bool, key_is_off: bool) -> Wrongs:
    """Of a `paid` or `moved`, before its moves are counted."""
    if losers_first and any(move.way != TAKE for move in moves) and chips.losers():
        yield LOSERS_FIRST, _listed(moves)
    if key_is_off and any(move.way == PAY and chips.is_held(move.place) for move in moves):
        yield KEY_FOR_A_HOLD, _listed(moves)


def check_hand_over(chips: Chips, record: Record, place: Place, moves: list[Move]) -> Wrongs:
    """Of a `paid` or `moved`. Whatever is wrong with its money is one finding."""
    wrong = _misstated(record, place, moves) or next(filter(None, map(chips.move, moves)), None)
    if wrong:
        yield _give_up(chips, moves, wrong)
        chips.doubt(place)
    if record.kind == commands.PAID:
        unsquare = list(chips.call_square(place))
        yield from unsquare
        if not moves and not wrong and not unsquare:
            yield NOTHING_DUE, f"`paid` at {place_in_words(place)}"
    chips.review(place)
    if any(move.way == TAKE for move in moves) and place in chips.losers():
        yield _left_behind(chips, place)


def check_write_off(chips: Chips, spot: int, moves: list[Move]) -> Wrongs:
    """What is given up counts as collected, so that the place can be square again."""
    if others := [move for move in moves if move.way != COLLECT or move.place[0] != spot]:
        expected = f"only what spot {spot} owes the tray written off"
        yield _give_up(chips, others, (expected, _listed(others)))
    for move in moves:
        if wrong := chips.move(move):
            yield _give_up(chips, [move], wrong)
        chips.review(move.place)
    for place in chips.debtors(spot):
        chips.doubt(place)
        yield "the spot's whole debt written off", f"a debt left at {place_in_words(place)}"


def handed_over(cents: int) -> str:
    return f"{dollars(abs(cents))} {'collected' if cents < 0 else 'paid'}"


def _misstated(record: Record, place: Place, moves: list[Move]) -> Wrong | None:
    if any(move.place != place for move in moves):
        return f"moves at {place_in_words(place)} only", _listed(moves)
    if record.kind == commands.MOVED:
        if moves and all(record.ways >> move.way & 1 for move in moves):
            return None
        return "the moves that `moved` names", _listed(moves)
    paid = sum(cents * ((way == PAY) - (way == COLLECT)) for way, _, cents in moves)
    if paid == record.handed_over():
        return None
    found = f"{handed_over(record.handed_over())} at {place_in_words(place)}"
    return f"{handed_over(paid)}, as its moves add up to", found


def _left_behind(chips: Chips, place: Place) -> Wrong:
    chips.doubt(place)
    return "each losing stake taken whole", f"chips left at {place_in_words(place)}"


def _give_up(chips: Chips, moves: list[Move], wrong: Wrong) -> Wrong:
    """Nobody can say whether a wrong move was made, so its place is in doubt."""
    for move in moves:
        chips.doubt(move.place)
    return wrong


def _listed(moves: list[Move]) -> str:
    return "; ".join(map(str, moves[:4])) + ("; and more" if moves[4:] else "") or "no move"
