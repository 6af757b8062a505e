"""The simulator's process. Standard input and output are the board's USB serial.

Arguments: the table's folder, "real" or "simulated" time, and four file descriptors: orders in,
answers out, the link UART in and out.
"""

import sys

from host_tools.simulator.rig.assembly import build_rig
from host_tools.simulator.rig.control import Control


def main(folder: str, time: str, *descriptors: str) -> None:
    orders, answers, uart_in, uart_out = [
        open(int(descriptor), mode) for descriptor, mode in zip(descriptors, ("rb", "wb") * 2)
    ]
    rig = build_rig(folder)
    rig.link_uart = (uart_in, uart_out)
    rig.run(Control(rig, orders, answers, time == "real").turns())


main(*sys.argv[1:])
