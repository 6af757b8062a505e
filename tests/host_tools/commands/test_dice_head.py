import json

from host_tools.files.resources import HW
from tests.support.cli import lammer

PROFILE = HW / "dice" / "simulated.json"


def test_the_drive_gets_the_program_and_keeps_its_old_main(tmp_path):
    (tmp_path / "main.py").write_text("mine")
    for _ in range(2):
        assert lammer("dice", "head", tmp_path, "--profile", PROFILE, "--uart", 1).returncode == 0
    assert (tmp_path / "main.old").read_text() == "mine"
    settings = json.loads((tmp_path / "head.json").read_text())
    assert (settings["width"], settings["uart"]) == (320, 1)
    assert (tmp_path / "firmware" / "camera" / "reader.py").exists()


def test_a_profile_of_another_frame_size_is_refused(tmp_path):
    (tmp_path / "wide.json").write_text('{"version": 1, "frame": [720, 576]}')
    finished = lammer("dice", "head", tmp_path, "--profile", tmp_path / "wide.json")
    assert finished.returncode == 2 and "720x576" in finished.stderr
    assert not (tmp_path / "main.py").exists()
