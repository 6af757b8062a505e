import pytest

from host_tools.table_file import load_table
from tests.support.cli import lammer


@pytest.mark.parametrize("game", ["craps", "crapless", "asia-poker"])
def test_it_writes_a_commented_table_that_loads(tmp_path, game):
    assert lammer("init", "--game", game, cwd=tmp_path).returncode == 0
    assert load_table(tmp_path / "table.toml").game == game
    assert (tmp_path / "table.toml").read_text().startswith("#")


def test_it_overwrites_nothing(tmp_path):
    (tmp_path / "pit.toml").write_text("mine")
    finished = lammer("init", tmp_path / "pit.toml")
    assert (finished.returncode, (tmp_path / "pit.toml").read_text()) == (2, "mine")
    assert "there already" in finished.stderr
