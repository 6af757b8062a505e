"""One shooter's hand, played through the table's pins alone."""

from host_tools.demo.stage import Stage


def play_hand(stage: Stage) -> None:
    table = stage.table
    for spot, wager in ((1, "hot-roller"), (1, "sharp-shooter"), (2, "sharp-shooter")):
        table.set_sensor(spot, wager, True)
    table.press("C2#225#")
    stage.scene("Chips go on the sensors. The dealer keys $25 for spot 2.")

    _throw(stage, "13")
    table.set_sensor(4, "hot-roller", True)
    stage.scene("The dice show 4, the point. A chip put down now is no wager.")

    table.set_sensor(4, "hot-roller", False)
    _throw(stage, "22")
    table.set_sensor(3, "hot-roller", True)
    _throw(stage, "41", "23")
    stage.scene("4 and 5 are made and complete. Spot 3 joined after the 4.")

    stage.cut_power()

    _throw(stage, "36", "54", "55", "61")
    stage.scene("Three points, three numbers, and then the seven-out.")

    stage.step_through_payouts()
    stage.scene("The dealer pays. Chips left lying are not new wagers.")


def _throw(stage: Stage, *rolls: str) -> None:
    for dice in rolls:
        stage.table.throw([int(face) for face in dice])
