"""A crapless hand with a miscalled roll, played through the table's pins alone."""

from host_tools.demo.stage import Stage


def play_miscall(stage: Stage) -> None:
    table = stage.table
    table.press("C1#210#C2#225#")
    table.press("A11A11A66A66A56")
    stage.scene("Crapless: 2 and 12 are points, and both are made. Then 11 is the point.")
    table.press("A34")
    stage.step_through_payouts()
    table.turn_key(True)
    table.press("9#")
    stage.scene("A seven-out is paid, but it was a miscall. The supervisor voids it.")
    table.press("56A22A61")
    stage.scene("The 11 was made. After the real seven-out only the difference is due.")
    stage.step_through_payouts()
    stage.scene("The dealer pays it. The stakes went back the first time.")
