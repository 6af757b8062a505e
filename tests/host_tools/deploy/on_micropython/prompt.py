"""A board in service mode: runs each line of JSON as Python, with the flash as its root."""

import json
import sys

import vfs

from host_tools.simulator.rig.assembly import build_rig

rig = build_rig(sys.argv[1])
rig.bench.power_on()
for setting in sys.argv[2:]:
    setattr(rig.bench.fram, setting, False)
vfs.umount("/")
vfs.mount(vfs.VfsPosix(sys.argv[1] + "/flash"), "/")
__import__("os").chdir("/")
names = {}
for line in sys.stdin:
    try:
        exec(json.loads(line), names)
        print("\x04")
    except Exception as error:
        print("\x04" + type(error).__name__, error)
