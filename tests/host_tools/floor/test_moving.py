"""The real commands, run from a site file, while tables are plugged in elsewhere."""

from contextlib import closing
from functools import partial

import pytest

from host_tools.floor.finder import Finder
from host_tools.floor.site_file import load_site
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore, key_id
from host_tools.web.site import Site
from tests.support.cli import lammer, lammer_here
from tests.support.lines import wait_until
from tests.support.linked_tables import UART, fram_records
from tests.support.people import HR, throw
from tests.support.tables import CRAPS

pytest_plugins = ["tests.support.link_fixtures"]

OTHER = CRAPS.replace("CR-07", "CR-08")


def assert_holds_just(db, *tables):
    with Database(db) as database:
        held = {each.key_id: list(database.records(each.id)) for each in database.journals()}
    assert held == {key_id(each.folder.key()): fram_records(each.folder) for each in tables}


def test_a_table_is_followed_to_a_new_pico(floor, plug_in):
    table, relay = plug_in()
    _, unlisted = plug_in(OTHER, "other")
    floor.list("CR-07")
    floor.plug(relay, "CR-07")
    floor.plug(unlisted, "another-hosts")
    sync = floor.start("sync", "--site", floor.file)
    wait_until(lambda: "signed up to" in floor.log())

    (floor.ports / "CR-07").unlink()
    relay.close()
    table.set_sensor(3, HR, True)
    throw(table, "13", "22", "34")
    table.power_off()
    table, relay = plug_in(name="again", folder=table.folder)
    floor.plug(relay, "new")
    wait_until(lambda: floor.log().count("signed up to") == 2)
    sync.terminate()

    assert sync.wait(60) == 0
    assert f"Moved: CR-07 is at {floor.ports}/new." in floor.log()
    assert "spot 3 hot-roller" in floor.log()
    assert_holds_just(floor.db, table)
    assert lammer_here("audit", "--db", floor.db).returncode == 0


def test_swapped_tables_keep_their_own_pages_and_journals(floor, plug_in, tmp_path):
    (seven, to_seven), (eight, to_eight) = plug_in(), plug_in(OTHER, "other")
    floor.list("CR-07", "CR-08")
    floor.plug(to_seven, "CR-08")
    floor.plug(to_eight, "CR-07")
    finder = Finder(load_site(floor.file))
    with closing(Site(floor.db, KeyStore(), tmp_path / "web", finder=finder)) as site:
        shown = [site.add_table(name, partial(finder.open, name)) for name in ("CR-07", "CR-08")]
        wait_until(lambda: all(each.connected for each in shown))
    assert [each.key_id for each in shown] == [key_id(t.folder.key()) for t in (seven, eight)]
    assert shown[0].alarms == [
        f"Wrong table: the site file lists CR-08 at {floor.ports}/CR-08, but CR-07 is there."
    ]
    assert_holds_just(floor.db, seven, eight)


def test_a_stranger_at_a_listed_port_is_named_and_left_alone(floor, plug_in):
    floor.list("CR-07")
    floor.plug(plug_in(OTHER)[1], "CR-07")
    finished = lammer("sync", "--site", floor.file, "--once")
    assert finished.returncode == 2
    assert f"lists CR-07 at {floor.ports}/CR-07, but CR-08 is there" in finished.stderr
    assert "Not caught up: CR-07." in finished.stderr
    assert_holds_just(floor.db)


@pytest.mark.full
def test_a_table_with_no_console_is_known_by_its_records(floor, plug_in):
    table, relay = plug_in(UART)
    once = partial(lammer, "sync", "--site", floor.file, "--once")
    floor.list("CR-09")
    floor.plug(relay, "CR-09")
    finished = once()
    assert finished.returncode == 2 and "Wrong table: CR-07 is at" in finished.stderr

    floor.list("CR-07")
    finished = once()
    assert finished.returncode == 0 and "Moved: CR-07" in finished.stderr
    assert_holds_just(floor.db, table)
