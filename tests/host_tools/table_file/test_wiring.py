import pytest

from host_tools.errors import UserError
from host_tools.files.resources import HW
from host_tools.table_file import load_table

MARKERS = '"puck off 4 5 6 8 9 10", "sharp-shooter points"'
STATE = '"spot 1: sharp-shooter state"'


def load(tmp_path, layout=None, game="craps", spots=1):
    path = tmp_path / "table.toml"
    path.write_text(
        f'table = "T"\ngame = "{game}"\nspots = {spots}\n'
        '[wagers.sharp-shooter]\npaytable = "SS-01"\nmin = 1\nmax = 5\n'
        + (f'[hardware]\nlayout = "{layout}"' if layout else "")
    )
    return load_table(path)


def load_with_strip(tmp_path, entries):
    (tmp_path / "own.toml").write_text(f"[strips]\n0 = [{entries}]")
    return load(tmp_path, "own.toml")


def test_unused_lamps_stay_dark_in_place_and_trailing_ones_are_trimmed(tmp_path):
    hardware = load(tmp_path).hardware()
    assert hardware["strips"] == [37, 20, 0, 0, 0]
    assert hardware["lamps"] == [
        ["puck", "", 0, 0, [0, -1, -1, -1, 1, 2, 3, -1, 4, 5, 6, -1, -1]],
        ["points", "sharp-shooter", 0, 0, list(range(27, 37))],
        ["state", "sharp-shooter", 1, 1, [8, 9]],
        ["progress", "sharp-shooter", 1, 1, list(range(10, 20))],
    ]


@pytest.mark.parametrize("game", ["craps", "crapless"])
def test_full_table_uses_each_pixel_once_for_the_lamp_wired_there(game):
    table = load_table(HW / "tables" / f"{game}.toml")
    used = [
        (strip, pixel, signal, wager, spot, bit)
        for signal, wager, spot, strip, pixels in table.hardware()["lamps"]
        for bit, pixel in enumerate(pixels)
        if pixel >= 0
    ]
    assert sorted(used) == [
        (number, pixel, lamp.signal, lamp.wager or "", lamp.spot or 0, lamp.bit)
        for number, strip in enumerate(table.layout.strips)
        for pixel, lamp in enumerate(strip)
    ]


def test_craps_on_crapless_wiring_leaves_the_extra_points_dark(tmp_path):
    puck = load(tmp_path, "crapless").hardware()["lamps"][0]
    assert puck[4] == [0, -1, -1, -1, 3, 4, 5, -1, 6, 7, 8, -1, -1]


def test_crapless_on_craps_wiring_is_refused(tmp_path):
    with pytest.raises(UserError, match=r'hardware\.layout: .* needs: "puck 2 3 11 12"'):
        load(tmp_path, "craps", game="crapless")


def test_progress_bar_may_be_left_out(tmp_path):
    lamps = load_with_strip(tmp_path, f"{MARKERS}, {STATE}").hardware()["lamps"]
    assert [group[0] for group in lamps] == ["puck", "points", "state"]


@pytest.mark.parametrize(
    ("entries", "lacking"),
    [
        (MARKERS, STATE),
        (f'"puck", {STATE}', '"sharp-shooter points"'),
        (f'{MARKERS}, {STATE}, "spot 1: sharp-shooter progress 1 2 3 4 5 6 7 8"', "progress 9 10"),
    ],
)
def test_missing_lamps_are_named(tmp_path, entries, lacking):
    with pytest.raises(UserError, match="lacks lamps") as caught:
        load_with_strip(tmp_path, entries)
    assert lacking in str(caught.value)
