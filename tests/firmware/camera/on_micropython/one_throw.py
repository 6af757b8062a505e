"""Starts the head from its drive, on the named sensor, and asks it about one throw of two dice."""

import json
import sys

from host_tools.simulator.rig.camera import start_head
from host_tools.simulator.rig.parts import csi
from host_tools.simulator.rig.parts.cable import cable
from host_tools.simulator.rig.parts.dome import Dome

drive, sensor = sys.argv[1:3]
earlier, before, after = (bytearray(open(f"{drive}/{name}", "rb").read()) for name in "012")
table_end, head_end = cable()
sys.modules["machine"] = type("machine", (), {"UART": lambda bus, baud: head_end})
csi.sizes = getattr(csi, sensor)
dome = Dome(lambda: 0)
dome.frames = [earlier]
head = start_head(drive, dome)
messages = __import__("firmware.devices.shaker.messages", None, None, ["Wire"])
wire = messages.Wire(table_end)


def ask(question, view):
    dome.frames = [view]
    wire.send(question, 7, 2)
    for _ in range(20):
        head.step()
        if answer := wire.receive():
            return answer[2:5]
    raise AssertionError("no answer")


ask(messages.ARM, before)
print(json.dumps(ask(messages.READ, after)), file=sys.stderr)
