"""Play on credits, made by the firmware's ledger into signed journals."""

from firmware.commands import BET, BUY_IN, KEY, ROLL, TERMINAL, VOID


def sync(maker):
    maker.sync(credits=maker.ledger.credits.balances())


def up_to_the_seven(maker):
    """Spot 1 buys $20 and stakes $5 of it on Hot Roller, which a 7 now pays 5 to 1."""
    assert maker.submit(BUY_IN, 1, 2000)
    assert maker.submit(BET, 0, 500, source=TERMINAL)
    for dice in [(1, 3), (1, 4), (2, 3), (2, 2), (3, 3)]:
        assert maker.submit(ROLL, *dice)


def void(maker):
    for command in [(KEY, 1), (VOID,), (KEY, 0)]:
        assert maker.submit(*command)
