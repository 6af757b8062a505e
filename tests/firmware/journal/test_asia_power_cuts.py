"""The simulated supply fails at each byte that a round of Asia Poker writes."""

import shutil

import pytest

from host_tools.link.client import LinkLost
from host_tools.simulator.folder import TableFolder
from tests.support.people import ask, host_link
from tests.support.tables import ASIA

ROUND = [
    "bet 1 asia-poker 25",
    "bet 1 asia-bonus 5",
    "bet 2 asia-poker 10",
    "bet 3 asia-poker 10",
    "shake 6 5 3",
    "surrender 3",
    "hand 1 8s 8h 8d 8c / As Ah / Jk",
    "declare 2 lose",
    "hand dealer Ts Th 6c 3d / Qs Jc / Tc",
    "settle",
    "paid 1 asia-poker",
    "void",
    "declare 2 win",
    "settle",
    "bet 1 asia-poker 10",
    "misdeal",
]


def seen(table):
    return ask(table, "status"), ask(table, "meters"), table.look().display[0]


@pytest.mark.parametrize("stride", [29, pytest.param(1, marks=pytest.mark.full)])
def test_a_cut_leaves_the_round_just_before_or_after_a_command(simulate, tmp_path, stride):
    uncut = simulate(ASIA)
    uncut.turn_key(True)
    link = host_link(uncut)
    states, images = [], []
    for line in [*ROUND, None]:
        states.append(seen(uncut))
        images.append(uncut.folder.fram.read_bytes())
        assert line is None or link.command(line) is None
    ending = states[-1]

    shutil.copytree(uncut.folder.path, tmp_path / "cut")
    folder = TableFolder(tmp_path / "cut")
    outcomes = set()
    for index, line in enumerate(ROUND):
        for byte in range(index % stride, 1000, stride):
            folder.fram.write_bytes(images[index])
            with simulate(ASIA, folder=folder) as table:
                table.turn_key(True)
                table.set_chip("fram", "tears", byte % 2 == 0)
                table.set_chip("fram", "cut_after", byte)
                link = host_link(table)
                link.poll()
                before = link.table_number
                try:
                    link.command(line)
                    break
                except LinkLost:
                    table.power_on()
                # The table tells how far it got: its boot is the one record since.
                link = host_link(table)
                link.poll()
                done = link.table_number - before - 1
                outcomes.add(done)
                assert seen(table) == states[index + done]
                assert not any(link.command(rest) for rest in ROUND[index + done :])
                assert seen(table) == ending
    assert outcomes == {0, 1}
