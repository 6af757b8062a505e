"""`lammer ledtest` on Adafruit's real library, with only the Pi's pins stood in for."""

import os
import select
import shutil
import signal
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from host_tools.files.resources import HW, PACKAGES
from host_tools.simulator.bench_table import lit_lamps
from tests.support.cli import LAMMER, lammer
from tests.support.people import ask
from tests.support.tables import CRAPLESS, CRAPS

CRAPS_FILE = HW / "tables" / "craps.toml"
DIM_AND_SMALL = CRAPLESS.replace("spots = 16", "spots = 6") + "[hardware]\nled_brightness = 13\n"


class Pi:
    def __init__(self, folder):
        self.modules = shutil.copytree(Path(__file__).with_name("stand_ins"), folder / "pi")
        self._log = folder / "wire.log"
        self.env = os.environ | {"PYTHONPATH": str(self.modules), "WIRE_LOG": str(self._log)}

    def ledtest(self, *arguments):
        self._log.write_text("")
        return lammer("ledtest", *arguments, "--hold-ms", 0, env=self.env)

    def sent(self, on="GPIO18"):
        lines = map(str.split, self._log.read_text().splitlines())
        return [bytes.fromhex(frame) for pin, frame in lines if pin == on]


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


@pytest.mark.parametrize(("text", "strip"), [(CRAPS, 0), (CRAPS, 4), (DIM_AND_SMALL, 2)])
def test_the_bench_sends_the_same_bytes_as_the_table(pi, simulate, text, strip):
    table = simulate(text)
    ask(table, "ledtest")
    from_table = []
    for _ in range(4):
        from_table.append(table.look().strips[strip])
        table.wait(760)

    finished = pi.ledtest(table.table.path, "--strip", strip)

    assert finished.returncode == 0, finished.stderr
    assert len(set(from_table)) == 4
    assert pi.sent()[:4] == from_table


def test_each_lamp_lights_alone_under_its_name_and_gaps_stay_dark(pi, simulate, tmp_path):
    layout = (HW / "layouts" / "craps.toml").read_text(encoding="utf-8")
    (tmp_path / "gapped.toml").write_text(layout.replace("1 = [", '1 = ["gap 2", '))
    table = simulate(CRAPS + '[hardware]\nlayout = "gapped.toml"\n').table

    captions = pi.ledtest(table.path, "--strip", 1, "--pin", "d12").stdout.splitlines()

    *walk, last = pi.sent(on="GPIO12")[4:]
    lit = [list(lit_lamps(table, [b"", frame, b"", b"", b""])) for frame in walk]
    assert lit == [[lamp] for lamp in table.layout.strips[1][2:]]
    assert last == bytes(3 * 82)
    assert captions[:4] == ["all red", "all green", "all blue", "all white"]
    assert len(captions) == 4 + len(walk)
    assert captions[4] == "  3  spot 1: hot-roller state 1"
    assert captions[-1] == " 82  spot 4: sharp-shooter progress 10"


def test_ctrl_c_leaves_the_strip_dark(pi):
    with subprocess.Popen(
        [LAMMER, "ledtest", CRAPS_FILE, "--hold-ms", "60000"],
        env=pi.env,
        stdout=subprocess.PIPE,
        # A test run in the background would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        try:
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline() == b"all red\n"
            process.send_signal(signal.SIGINT)
            process.wait(30)
        finally:
            process.kill()
    assert [any(frame) for frame in pi.sent()] == [True, False]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--strip", 2), "no lamps on strip 2. Choose from: 0, 1."),
        (("--strip", -1), "no lamps on strip -1"),
        (("--pin", "D99"), 'no pin "D99"'),
        (("--pin", "__name__"), 'no pin "__name__"'),
    ],
)
def test_a_wrong_strip_or_pin_is_named_and_nothing_is_sent(pi, options, cause):
    finished = pi.ledtest(HW / "tables" / "demo-craps.toml", *options)
    assert finished.returncode == 2
    assert cause in finished.stderr
    assert pi.sent() == []


@pytest.mark.parametrize(
    ("module", "source", "cause"),
    [
        ("sitecustomize", "import sys; sys.modules['neopixel'] = None", "'.[ledtest]'"),
        ("board", "raise NotImplementedError('Board not supported')", "needs a Raspberry Pi"),
        ("neopixel_write", "def neopixel_write(*_): raise RuntimeError('no /dev/mem')", "root"),
    ],
)
def test_a_computer_that_cannot_drive_a_strip_says_why(pi, module, source, cause):
    (pi.modules / f"{module}.py").write_text(source)
    finished = pi.ledtest(CRAPS_FILE)
    assert finished.returncode == 2
    assert cause in finished.stderr
    assert "internal error" not in finished.stderr


@pytest.mark.parametrize(
    ("module", "back_end"),
    [
        ("board", "gpiod"),
        ("neopixel_write", "_rpi_ws281x"),
        ("neopixel_write", "adafruit_raspberry_pi5_neopixel_write"),
    ],
)
def test_a_missing_back_end_is_named_with_its_cure(pi, module, back_end):
    # Blinka wraps the failed import in an error of its own.
    failure = f"raise RuntimeError('not found') from ModuleNotFoundError(name='{back_end}')"
    (pi.modules / f"{module}.py").write_text(failure)
    finished = pi.ledtest(CRAPS_FILE)
    assert finished.returncode == 2
    assert back_end in finished.stderr and "'.[ledtest]'" in finished.stderr


@pytest.mark.parametrize(
    ("system", "machine", "back_ends"),
    [
        ("linux", "aarch64", {"gpiod", "rpi-ws281x", "adafruit-blinka-raspberry-pi5-neopixel"}),
        ("linux", "armv7l", {"gpiod", "rpi-ws281x"}),
        ("linux", "x86_64", set()),
        ("darwin", "arm64", set()),
    ],
)
def test_the_extra_brings_back_ends_to_a_pi_and_to_nothing_else(system, machine, back_ends):
    project = tomllib.loads((PACKAGES / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extra = map(Requirement, project["optional-dependencies"]["ledtest"])
    computer = {"sys_platform": system, "platform_machine": machine}
    assert {
        each.name for each in extra if each.marker and each.marker.evaluate(computer)
    } == back_ends
