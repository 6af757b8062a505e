"""Asks the head about throws while it saves to a FAT card in memory, and lists what it holds."""

import json
import os
import sys
from binascii import crc32

import vfs

from host_tools.simulator.rig.camera import start_head
from host_tools.simulator.rig.parts.cable import cable
from host_tools.simulator.rig.parts.dome import Dome

BLOCK = 512


class Card:
    def __init__(self, size):
        self.data = bytearray(size)
        self.blocks_moved = 0
        self.pulled = False

    def readblocks(self, block, into):
        self.blocks_moved += len(into) // BLOCK
        into[:] = self.data[block * BLOCK : block * BLOCK + len(into)]
        return -5 if self.pulled else 0

    def writeblocks(self, block, data):
        self.blocks_moved += len(data) // BLOCK
        if self.pulled:
            return -5
        self.data[block * BLOCK : block * BLOCK + len(data)] = data
        return 0

    def ioctl(self, operation, argument):
        return {4: len(self.data) // BLOCK, 5: BLOCK}.get(operation, 0)


drive, plan = sys.argv[1], json.loads(sys.argv[2])
table_end, head_end = cable()
sys.modules["machine"] = type("machine", (), {"UART": lambda bus, baud: head_end})
dome = Dome(lambda: 0)


def show(name):
    with open(f"{drive}/{name}", "rb") as file:
        dome.frames = [bytearray(file.read())]


show("before")
head = start_head(drive, dome)
messages = __import__("firmware.devices.shaker.messages", None, None, ["Wire"])
wire = messages.Wire(table_end)
card = Card(plan["card_bytes"])
vfs.umount("/sdcard")
vfs.VfsFat.mkfs(card)
vfs.mount(vfs.VfsFat(card), "/sdcard")
for folder in ("saved", "saved/read"):
    os.mkdir("/sdcard/" + folder)
open("/sdcard/saved/read/notes.pgm", "w").close()
report = {"answers": [], "blocks_while_asked": 0, "blocks_while_idle": [], "files": {}}


def ask(question, throw):
    wire.send(question, throw, 2)
    moved = card.blocks_moved
    for _ in range(20):
        head.step()
        if answer := wire.receive():
            report["blocks_while_asked"] += card.blocks_moved - moved
            return answer[2:5]
    raise AssertionError("no answer")


for throw, view, idle_steps in plan["throws"]:
    card.pulled = throw in plan["pulled_for"]
    show("before")
    ask(messages.ARM, throw)
    head.step()  # the dice are shaken
    show(view)
    report["answers"].append(ask(messages.READ, throw))
    moved = card.blocks_moved
    for _ in range(idle_steps):
        head.step()
    report["blocks_while_idle"].append(card.blocks_moved - moved)

card.pulled = False
vfs.umount("/sdcard")
vfs.mount(vfs.VfsFat(card), "/sdcard")
for kind in ("read", "refused"):
    for name in os.listdir("/sdcard/saved/" + kind) if kind in os.listdir("/sdcard/saved") else ():
        with open(f"/sdcard/saved/{kind}/{name}", "rb") as file:
            report["files"][name] = crc32(file.read())
print(json.dumps(report), file=sys.stderr)
