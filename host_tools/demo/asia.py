"""One round of Asia Poker, played through the table's pins alone."""

from host_tools.demo.stage import Stage

# Each card is its rank's key and then its suit's, and D is the joker.
_ROYAL_FLUSH = "14C4B4D" + "A404" + "22#"  # As Ks Qs Jk / Js Ts / 2d


def play_round(stage: Stage) -> None:
    table = stage.table
    for seat in (1, 2, 3, 5):
        table.set_sensor(seat, "asia-poker", True)
    for seat in (1, 2, 4):
        table.set_sensor(seat, "asia-bonus", True)
    stage.scene("Chips go on the sensors. Seat 4's bonus has no main wager.")

    table.set_sensor(4, "asia-bonus", False)
    table.press("653")
    table.press("03##")
    stage.scene("Three dice start the deal at seat 6. Seat 3 surrenders.")

    table.press("22")
    stage.scene("Seat 1 is declared a loser, with a straight for its bonus.")
    stage.cut_power()

    table.turn_key(True)
    table.press("165" + _ROYAL_FLUSH)
    table.press("1#")
    stage.scene("Seat 2's royal flush needs its cards and the key. Then all settle.")

    stage.step_through_payouts()
    stage.scene("The dealer takes and pays, seat by seat.")
