import pytest

from host_tools.errors import UserError
from host_tools.files.resources import HW
from host_tools.floor.site_file import load_site
from tests.support.cli import lammer_here

GOOD = """database = "audit.db"
search = []
[web]
port = 8000
[tables.CR-07]  # port = 1
port = "ports/a"
[tables."Pit 3.1"]
port = "socket://127.0.0.1:1"
baud = 9600
"""


def test_the_example_loads():
    assert list(load_site(HW / "site.toml").tables) == ["CR-07", "AP-01"]


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "site.toml").write_text('copy = "b/c.db"\nkeys = "/k"\n' + GOOD)
    site = load_site(tmp_path / "site.toml")
    assert (site.database, site.second_copy) == (tmp_path / "audit.db", tmp_path / "b/c.db")
    assert str(site.keys) == "/k"
    ports = {each.port: site.baud_at(each.port) for each in site.tables.values()}
    assert ports == {f"{tmp_path}/ports/a": 115_200, "socket://127.0.0.1:1": 9600}


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('database = "audit.db"', "", "database: missing. Add a line"),
        ("database", "databse", 'line 1, databse: unknown key. Did you mean "database"?'),
        ('"audit.db"', '"~/a.db"', "line 1, database: cannot start with ~"),
        ('"audit.db"', '"a\\u0000"', "line 1, database: must be at most 1,000 visible"),
        ("[]", '"x"', "line 2, search: must be a list"),
        ("[]", "[1]", "line 2, search: must be text"),
        ("8000", "80000", "line 4, web.port: must be a whole number from 0 to 65535"),
        ("port = 8000", 'keys = "k"', "line 4, web.keys: unknown key. It belongs before"),
        ("CR-07]", '"CR/07"]', 'line 5, tables."CR/07": cannot be'),
        ('port = "ports/a"', "", "tables.CR-07.port: missing"),
        ('"ports/a"', "3", "line 6, tables.CR-07.port: must be text"),
        ('"ports/a"', "ports/a", "at line 6"),
        ("socket:", "sock:", 'line 8, tables."Pit 3.1".port: Cannot use the port'),
        ("socket://127.0.0.1:1", "./ports/../ports/a", "that is the port of CR-07 too"),
        ("baud", "bud", 'line 9, tables."Pit 3.1".bud: unknown key. Did you mean "baud"?'),
        ("[tables.CR-07]", "[[tables.CR-07]]", "line 5, tables.CR-07: must be a section"),
        ("9600", "9600" + " " * 70_000, "the limit is 64 KiB"),
        ("9600", "9600" + "".join(f'\n[tables.{n}]\nport="{n}"' for n in range(249)), "not 251"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, fault):
    (tmp_path / "site.toml").write_text(GOOD.replace(old, new, 1))
    with pytest.raises(UserError) as refused:
        load_site(tmp_path / "site.toml")
    assert fault in str(refused.value)


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("sync a", "PORT"),
        ("sync --db a", "--db"),
        ("serve --port 8000", "--port"),
        ("tables --keys k", "--keys"),
    ],
)
def test_a_setting_is_not_given_twice(tmp_path, command, extra):
    finished = lammer_here(*command.split(), "--site", tmp_path / "site.toml")
    assert finished.returncode == 2 and f"leave out {extra}." in finished.stderr
