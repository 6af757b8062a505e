"""What people at a simulated table do and see."""

from host_tools.link.client import Link

HR = "hot-roller"
SS = "sharp-shooter"

# The lamps lit in the two halves of a blink, whichever comes first. Colour plays no part.
_STATES = {
    ((), ()): "shut",
    ((0,), (0,)): "open",
    ((1,), (1,)): "placed",
    ((0, 1), (0, 1)): "locked",
    ((0,), (1,)): "late",
    ((), (0, 1)): "won",
    ((), (0,)): "lost",
}


def serial_text(table):
    """All that the console has printed since it was last read."""
    return b"".join(iter(lambda: table.usb.read(0), b"")).decode()


def serial_lines(table):
    """As a terminal would leave them, with each erased prompt gone."""
    lines = (line.rpartition("\r")[2].strip() for line in serial_text(table).split("\r\n")[:-1])
    return [line for line in lines if line]


def ask(table, line):
    """Type a line on the console, and return the lines that follow its echo."""
    serial_text(table)
    table.usb.write((line if isinstance(line, bytes) else line.encode()) + b"\r")
    return [each.strip() for each in serial_text(table).split("\r\n")[1:-1]]


def host_link(table):
    return Link(table.link_line, lambda _: table.folder.key())


def throw(table, *rolls):
    """Key each roll, such as "34", after closing betting."""
    for dice in rolls:
        table.press("A" + dice)


def step_payout(table):
    table.wait(450)
    table.press("D")


def display(table):
    return [" ".join(row.split()) for row in table.look().display]


def lit(view, signal, wager=None, spot=None):
    lamps = sorted(view.lamps, key=lambda lamp: lamp.bit)
    return [
        lamp.label
        for lamp in lamps
        if (lamp.signal, lamp.spot) == (signal, spot) and wager in (None, lamp.wager)
    ]


def state(table, spot, wager):
    halves = [
        tuple(int(label) - 1 for label in lit(view, "state", wager, spot))
        for view in table.look_through_blink()
    ]
    return _STATES[tuple(sorted(halves))]
