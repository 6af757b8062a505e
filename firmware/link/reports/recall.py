"""The last ten games."""

from firmware import const
from firmware.journal.reading import records_between
from firmware.language.fields import whole_number
from firmware.language.wording import record_lines, summary
from firmware.money import dollars

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts", which: str = "") -> "Steps":
    games = parts.table.ledger.recall.games()
    if not games:
        return iter(["no games yet"])
    if not which:
        return _list_games(parts, games)
    return _whole_game(parts, *games[whole_number(which, "a game", 1, len(games)) - 1])


def _list_games(parts: "Parts", games: list[tuple[int, int, int, int]]) -> "Steps":
    for back, (_, _, number, position) in enumerate(games):
        found = parts.table.journal.read(number, position)
        if not found:
            yield f"{back + 1:>2}  #{number} is now only on the host"
            continue
        record = found[0]
        staked = dollars(sum(outcome.stake for outcome in record.outcomes))
        returned = dollars(sum(outcome.returned for outcome in record.outcomes))
        ending = summary(parts.table.ledger.game, record)
        yield f"{back + 1:>2}  #{number} {ending}: staked {staked}, returned {returned}"


def _whole_game(parts: "Parts", first: int, position: int, last: int, _: int) -> "Steps":
    number = 0
    for number, record in records_between(parts.table.journal, first, position, last):
        yield from record_lines(parts.table.ledger.game, number, record)
    if number != last:
        yield "the rest is now only on the host"
