"""As on ARM64. There the compiler refuses `viper` just as it refuses any unknown decorator."""

import random
import shutil
from dataclasses import replace

from benchmarks.dice_throws import PROFILE
from host_tools.dice.process import Frame, ReaderProcess
from host_tools.dice.profiles import load_profile
from host_tools.dice.render import HEIGHT, TROUBLES, WIDTH, render_throw
from host_tools.files.resources import PACKAGES
from host_tools.simulator.folder import TableFolder
from host_tools.unix_port.interpreter import find_micropython
from tests.support.people import serial_lines
from tests.support.tables import CRAPS, table_file


def take_viper_from(folder):
    picture = folder / "firmware" / "camera" / "picture.py"
    source = picture.read_text(encoding="utf-8")
    assert "@micropython.viper" in source
    picture.write_text(source.replace("@micropython.viper", "@micropython.absent"), "utf-8")


def readings():
    profile = load_profile(PROFILE)
    throws = [render_throw([2, 5], seed, trouble) for seed, trouble in enumerate((None, *TROUBLES))]
    frames = [(Frame(WIDTH, HEIGHT, pixels), profile) for pixels in throws]
    frames += [(Frame(17, 40, random.Random(1).randbytes(17 * 40)), None)]
    with ReaderProcess() as reader:
        return [replace(reader.read(frame, 2, known), microseconds=0) for frame, known in frames]


def test_the_reader_finds_the_same_pips_and_faces(tmp_path, monkeypatch):
    usual = readings()
    shutil.copytree(PACKAGES / "firmware", tmp_path / "firmware")
    take_viper_from(tmp_path)
    plain = tmp_path / "micropython"
    plain.write_text(
        f'#!/bin/sh\nMICROPYPATH="{tmp_path}:$MICROPYPATH" exec "{find_micropython()}" "$@"\n'
    )
    plain.chmod(0o755)
    monkeypatch.setenv("LAMMER_MICROPYTHON", str(plain))

    assert readings() == usual
    assert usual[0].faces == [2, 5]


def test_the_simulated_head_reads_a_throw(tmp_path, simulate, program):
    text = CRAPS + '[hardware]\nshaker = "automatic"\ndice_head = true\n'
    folder = TableFolder(tmp_path / "plain")
    folder.install(table_file(tmp_path, text), program=program)
    take_viper_from(folder.path / "head")
    table = simulate(text, folder=folder)

    table.throw([3, 6])

    assert serial_lines(table)[-1].endswith("roll 3-6 (dice-head)")
