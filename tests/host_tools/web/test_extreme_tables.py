"""The tables that the pages are tried with are as large as they claim, and can be deployed."""

from host_tools.deploy.compiler import compiled_program
from host_tools.deploy.fit import check_fit
from host_tools.sign import postings_of
from tests.support.extreme_tables import EXTREMES
from tests.support.tables import table_file


def test_each_extreme_table_fits_a_pico(tmp_path):
    program = compiled_program()
    tables = {name: table_file(tmp_path, text) for name, text in EXTREMES.items()}
    for table in tables.values():
        check_fit(table, program, practice=False, frozen=False)
    assert (len(tables["most-wagers"].wagers), tables["most-wagers"].spots) == (12, 8)
    assert (len(tables["most-spots"].wagers), tables["most-spots"].spots) == (6, 16)
    postings = postings_of(tables["most-markers"].config())
    assert sum(len(each.markers) for each in postings) == 120
    assert {(len(each.name), len(each.title)) for each in postings} == {(24, 40)}
