"""The lamps of a table with wagers of its own."""

import re

import pytest

from host_tools.files.resources import HW
from host_tools.hardware.power_budget import power_budget
from host_tools.ledtest.frames import bench_frames
from host_tools.table_file import load_table
from tests.support.cli import lammer_here


def table(spots, **wagers):
    """Each wager is (markers, the count that its last one needs), and pays by count."""
    text = f'table = "T"\ngame = "craps"\nspots = {spots}\n'
    for name, (markers, times) in wagers.items():
        text += f'[wagers.{name}]\nopens = "any-roll"\nends = "seven"\nmin = 1\nmax = 5\n'
        text += f'pays.{markers} = "2 to 1"\n'
        text += "".join(f"markers.M{number} = [4]\n" for number in range(1, markers))
        text += f'markers.last = ["4 x{times}"]\n'
    return text


def signals(loaded):
    return {(group.wager, group.signal): len(group.pixels) for group in loaded.lamp_groups}


def test_long_signals_come_in_parts_and_only_a_short_count_has_a_bar(load):
    assert signals(load(table(2, a=(25, 50), b=(24, 1)))) == {
        (None, "puck"): 13,
        **{("a", "markers"): 24, ("a", "markers-2"): 1, ("a", "state"): 2},
        **{("a", "places"): 24, ("a", "places-2"): 24, ("a", "places-3"): 2},
        **{("b", "markers"): 24, ("b", "places"): 1, ("b", "state"): 2, ("b", "progress"): 24},
    }


def test_the_largest_optional_signal_goes_first(load):
    kept = signals(load(table(16, a=(20, 30), b=(6, 1))))
    assert ("a", "progress") not in kept
    assert {("a", "places"), ("a", "places-2"), ("b", "progress")} <= set(kept)


@pytest.mark.parametrize(
    ("spots", "wagers", "markers"),
    [(1, 5, 24), (16, 1, 120), (16, 12, 3), (16, 6, 20), (7, 12, 10)],
)
def test_every_lamp_has_a_pixel_of_its_own_within_the_strips(load, spots, wagers, markers):
    loaded = load(table(spots, **{f"w{n}": (markers, 10) for n in range(wagers)}))
    groups = loaded.lamp_groups
    pixels = [(group.strip, pixel) for group in groups for pixel in group.pixels if pixel >= 0]
    assert len(set(pixels)) == len(pixels)
    assert all(strip < 5 and pixel < 90 for strip, pixel in pixels)
    assert sum(group.signal == "state" for group in groups) == spots * wagers
    assert sum(len(g.pixels) for g in groups if "markers" in g.signal) == wagers * markers
    assert power_budget(loaded).logic_ma < 300


def test_too_many_lamps_says_how_many_spots_would_fit(load, refusal):
    wagers = {f"w{n}": (10, 1) for n in range(12)}
    most = int(re.search(r"spots: .*Set spots = (\d+),.*line 3", refusal(table(16, **wagers)))[1])
    assert load(table(most, **wagers)).spots == most
    assert "do not fit 5 strips of 90" in refusal(table(most + 1, **wagers))


@pytest.mark.parametrize("path", sorted((HW / "tables").glob("*.toml")), ids=lambda path: path.stem)
def test_a_printed_layout_gives_the_same_wiring(load, tmp_path, path):
    (tmp_path / "kept.toml").write_text(lammer_here("layout", path).stdout)
    text = re.sub(r"(?m)^layout =.*", "", path.read_text())
    text += "" if "\n[hardware]" in text else "\n[hardware]"
    kept = load(text.replace("\n[hardware]", '\n[hardware]\nlayout = "kept.toml"'))
    assert kept.layout.path.name == "kept.toml"
    assert kept.hardware() == load_table(path).hardware()


def test_a_houses_layout_names_own_lamps_and_the_technician_sees_them(load, refusal, tmp_path):
    text = table(1, spotlight=(2, 2)) + '[hardware]\nlayout = "pit.toml"'
    strip = '"spotlight markers LAST", "gap 2", "spotlight markers m1", "spot 1: spotlight state"'
    layout = f'[strips]\n0 = ["puck"]\n2 = [{strip}]'
    (tmp_path / "pit.toml").write_text(layout)
    loaded = load(text)
    assert ["markers", "spotlight", 0, 2, [3, 0]] in loaded.hardware()["lamps"]
    assert bench_frames(loaded, 2)[5].caption == "  4  spotlight markers M1"
    printed = lammer_here("layout", loaded.path).stdout
    assert re.search(r'"gap 2", +# 2 to 3\n +"spotlight markers M1", +# 4\n', printed)

    (tmp_path / "pit.toml").write_text(layout.replace("m1", "m2"))
    assert 'no lamp "m2". Its lamps are M1 last. (line 3)' in refusal(text)
    (tmp_path / "pit.toml").write_text(layout.replace("spotlight markers m1", "gap"))
    assert 'needs: "spotlight markers M1"' in refusal(text)
