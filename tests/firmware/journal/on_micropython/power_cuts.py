"""Cuts the power at each byte that a scenario writes, and again during each recovery.

The scenario is played once, uncut, and its writes are logged. What a cut leaves in the FRAM is a
prefix of that log, so each image is built from it, and main.py is booted on the image. A sample of
real cuts shows that the two are the same. Arguments: the table's folder, a seed, and 1 in how many
cuts to try.
"""

import json
import random
import sys
from hashlib import sha256

from host_tools.simulator.rig.inside import Inside
from host_tools.simulator.rig.parts.fram import torn_byte

inside = Inside(sys.argv[1])
random.seed(int(sys.argv[2]))
ONE_IN = int(sys.argv[3])

from firmware import commands  # noqa: E402 - from the board's flash
from firmware.journal import storage  # noqa: E402
from firmware.journal.reading import records_between  # noqa: E402

rig = inside.rig
fram = rig.bench.fram
# All that the scenario and its recoveries write lies in these, so an image need hold no more.
SPANS = [(0, 2560), (storage.CHECKPOINT_ADDRESSES[1], storage.CHECKPOINT_ADDRESSES[1] + 2560)]
SPANS += [
    (storage.RING_ADDRESS, storage.RING_ADDRESS + 1536),
    (len(fram.cells) - 512, len(fram.cells)),
]
# A longer recovery rewrites a checkpoint or the configuration. Of those that write the very same
# bytes, one is swept.
SHORT_RECOVERY_BYTES = 64
REAL_CUTS = 4
REST_MS = 32_000  # long enough for a checkpoint

counts = {"bytes": 0, "cuts": 0, "recovery_cuts": 0, "boots": 0, "before": 0, "after": 0}
tried = set()
swept = set()
deployed = {}


def image():
    return [fram.cells[start:end] for start, end in SPANS]


def restore(spans):
    for (start, end), cells in zip(SPANS, spans):
        fram.cells[start:end] = cells


def digest(parts):
    hashed = sha256()
    for part in parts:
        hashed.update(part)
    return hashed.digest()[:10]


def state():
    ledger = inside.table.ledger
    regions = {name: bytes(region) for name, region in ledger.regions.items()}
    return regions, ledger.config, ledger.program


def deploy(version):
    for name in ("table.json", "manifest.json"):
        if deployed.get(name) != version:
            with open(f"../{version}-{name}") as source, open(name, "w") as target:
                target.write(source.read())
            deployed[name] = version


class Run:
    """An uncut run: what it wrote, and how the table stood at each record."""

    def __init__(self, acknowledged):
        self.start = image()
        self.acknowledged = acknowledged  # (number, position)
        self.writes = []
        self.states = {}
        self.recovered = None
        fram.on_write = self._wrote
        inside.on_recovery = self._recovered

    def _recovered(self):
        number = inside.table.journal.number
        self.recovered = self.recovered or (number, state())
        self.states.setdefault(number, state())

    def _wrote(self, address, data):
        assert any(start <= address and address + len(data) <= end for start, end in SPANS)
        table = inside.table
        number = table.journal.number if table else max(self.states or [0])
        if table and address in storage.BOOKMARK_ADDRESSES:
            self.states[number + 1] = state()
        version = deployed["table.json"]
        self.writes.append((address, data, number, self.acknowledged, version))

    def check_output(self):
        """Outputs read the ledger. If it is durable whenever one is sent, none can be lost."""
        if inside.table:
            assert state() == self.states[inside.table.journal.number], "shown before it was kept"
            counts["outputs"] = counts.get("outputs", 0) + 1

    def cuts(self, one_in=ONE_IN):
        """Leaves the FRAM as each cut would, and yields (the byte, torn or not, its write)."""
        spans = self.start
        at = 0
        for write in self.writes:
            address, data = write[:2]
            # A sample favours records and heads, which checkpoints would outnumber.
            odds = one_in if len(data) < 32 or one_in == 1 else 8 * one_in
            for whole in range(len(data)):
                for tears in (False, True):
                    if not random.randrange(odds):
                        restore(spans)
                        torn = torn_byte(fram.cells[address + whole], data[whole]) if tears else b""
                        fram.cells[address : address + whole + len(torn)] = data[:whole] + torn
                        yield at + whole, tears, write
            restore(spans)
            fram.cells[address : address + len(data)] = data
            spans = image()
            at += len(data)


def fill_to_near_the_wrap():
    table = inside.table
    yield from inside.connect()
    for room in (60_000, 30_000, 9000, 150):
        while table.journal.ring.size - table.journal.position > room:
            table.note(commands.LATE_CHIP)
        yield from inside.acknowledge_all()
        if room > 150:
            yield from inside.wait(3000)
    yield from inside.wait(REST_MS, 500)


def scenario(run):
    yield from inside.power_cycle()
    yield from inside.connect()
    for line in ("bet 1 hot-roller 5", "bet 2 hot-roller 7", "roll 1 3", "roll 2 2", "roll 3 4"):
        yield from inside.command(line)
    rig.bench.set_switch("KEY_SWITCH", True)
    yield from inside.wait(100, 10)
    for line in ("void", "roll 1 4", "roll 2 3"):
        yield from inside.command(line)
    journal = inside.table.journal
    run.acknowledged = (journal.number, journal.position)
    yield from inside.acknowledge_all()
    for line in ("roll 1 6", "paid 1 hot-roller"):
        yield from inside.command(line)
    yield from inside.wait(REST_MS, 500)
    yield from inside.command("paid 2 hot-roller")
    yield from inside.wait(REST_MS, 500)
    assert journal.tail == run.acknowledged[1], "the acknowledgement freed nothing"
    rig.bench.set_switch("KEY_SWITCH", False)
    yield from inside.wait(100, 10)
    deploy("new")
    yield from inside.power_cycle()
    yield from inside.connect()
    for line in ("bet 1 hot-roller 9", "roll 3 4", "clear"):
        yield from inside.command(line)


def boot_after_cut(run, write, where):
    """Boots on the FRAM as it is, checks the table against the uncut run, and returns this one."""
    address, _, durable, acknowledged, version = write
    durable = durable or run.recovered[0]
    deploy(version)
    recovery = Run(acknowledged)
    yield from inside.power_cycle()
    counts["boots"] += 1
    table = inside.table
    assert table and rig.running, where
    assert "firmware.startup.lockout" not in sys.modules, where
    number, recovered = recovery.recovered
    in_record = address >= storage.RING_ADDRESS or address in storage.BOOKMARK_ADDRESSES
    assert number == durable or (in_record and number == durable + 1), where
    assert recovered == run.states[number], where
    counts["before" if number == durable else "after"] += 1
    journal = table.journal
    assert len(table.checkpoints.copies) == 2, where
    assert journal.acked_number <= acknowledged[0], where
    unsent = records_between(journal, acknowledged[0] + 1, acknowledged[1], journal.number)
    assert sum(1 for _ in unsent) == journal.number - acknowledged[0], where
    return recovery


def is_new(version):
    """Whether no boot has had this image. Byte 0 is the self-test's, and is never read."""
    spans = image()
    spans[0][0] = 0
    key = digest(spans + [version])
    if key in tried:
        return False
    tried.add(key)
    return True


def sweep(run):
    for byte, tears, write in run.cuts():
        counts["cuts"] += 1
        recovery = yield from boot_after_cut(run, write, (byte, tears))
        if sum(len(each[1]) for each in recovery.writes) > SHORT_RECOVERY_BYTES:
            key = digest(each[1] for each in recovery.writes if each[0])
            if key in swept:
                continue
            swept.add(key)
        for again, tears_again, second in recovery.cuts():
            counts["recovery_cuts"] += 1
            if is_new(second[4]):
                yield from boot_after_cut(recovery, second, (byte, tears, again, tears_again))


def really_cut(run):
    """The chip itself loses power in mid-write, and must be left as the log says."""
    samples = [(byte, tears, image()) for byte, tears, _ in run.cuts(20)]
    for _ in range(REAL_CUTS):
        byte, tears, expected = random.choice(samples)
        restore(run.start)
        deploy("old")
        rig.bench.set_switch("KEY_SWITCH", False)
        fram.cut_after, fram.tears = byte, tears
        for _ in scenario(Run(run.acknowledged)):
            yield
            if not rig.powered:
                break
        assert not rig.powered and image() == expected, byte
    rig.bench.set_switch("KEY_SWITCH", False)


def watch_outputs(run):
    """Returns how to stop watching."""
    outputs = [(rig.bench, "latch"), (rig.bench.display, "write"), (inside.cable, "write")]

    def watched(send):
        return lambda *data: (run.check_output(), send(*data))[1]

    for device, name in outputs:
        setattr(device, name, watched(getattr(device, name)))
    return lambda: [delattr(device, name) for device, name in outputs]


def operate():
    deploy("old")
    yield from fill_to_near_the_wrap()
    journal = inside.table.journal
    first = (journal.number, journal.position)
    run = Run(first)
    stop_watching = watch_outputs(run)
    yield from scenario(run)
    stop_watching()
    journal = inside.table.journal
    played = records_between(journal, first[0] + 1, first[1], journal.number)
    counts["kinds"] = sorted({commands.KINDS[record.kind][0] for _, record in played})
    counts["wrapped"] = journal.position < first[1]
    counts["checkpoints"] = sum(write[0] in storage.CHECKPOINT_ADDRESSES for write in run.writes)
    counts["bytes"] = sum(len(write[1]) for write in run.writes)
    yield from really_cut(run)
    yield from sweep(run)
    print(json.dumps(counts), file=sys.stderr)


rig.run(operate())
