"""Which sensors have a chip on them."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts") -> "Steps":
    game = parts.table.ledger.game
    yield f"{'spot':<14}" + "".join(f"{spot + 1:>3}" for spot in range(game.spots))
    for wager, present in zip(game.wagers, parts.scan.present):
        marks = ["  O" if present >> spot & 1 else "  ." for spot in range(game.spots)]
        yield f"{wager.name:<14}" + "".join(marks)
    yield (
        "the chain is broken: these are its last good readings"
        if parts.scan.broken
        else ("the chain is sound")
    )
