"""The terminal, JSON, CSV and HTML give the figures that the script's own events add up to."""

import csv
import re
from collections import Counter, defaultdict
from decimal import Decimal

import pytest

from tests.support.asia_scripts import random_rounds
from tests.support.cli import json_lines, lammer_here
from tests.support.scripts import random_script
from tests.support.tables import ASIA, CRAPS, table_file

MONEY = ("settled", "staked", "returned", "hold")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The folder, and the right figures by each row's first word."""
    folder = tmp_path_factory.mktemp("formats")
    sums = defaultdict(Counter)
    for text, author, length in ((ASIA, random_rounds, 12), (CRAPS, random_script, 5)):
        table = table_file(folder, text)
        steps = author(table.config(), 5, length)
        (folder / "script").write_text("\n".join(step.line for step in steps))
        stores = "--db", folder / "audit.db", "--keys", folder / "keys"
        for event in json_lines(
            lammer_here("play", table.path, folder / "script", "--json", *stores)
        ):
            if sign := {"settlement": 1, "reversal": -1}.get(event["type"]):
                stake, returned = sign * event["stake"], sign * event["returned"]
                for row in ("Total", table.table, event["wager"]):
                    sums[row].update(
                        settled=sign, staked=stake, returned=returned, hold=stake - returned
                    )
    assert sums["asia-poker"]["hold"] and sums["asia-bonus"]["hold"]
    return folder, {row: [each[name] for name in MONEY] for row, each in sums.items()}


def report(played, *options):
    finished = lammer_here("report", "--db", played[0] / "audit.db", *options)
    assert finished.returncode == 0, finished.stderr
    return finished


def cents(text):
    return int(Decimal(re.sub("[$,]", "", text)) * 100)


def rate(figures):
    _, staked, _, hold = figures
    return f"{hold / staked:,.1%}"


def check_printed(rows, right):
    """Each row is a name, the money and the hold's rate. Those that remain are the days."""
    figures = {
        name.split()[0]: [int(settled.replace(",", "")), *map(cents, amounts)]
        for name, settled, *amounts, _ in rows
    }
    assert [row[-1] for row in rows] == [rate(each) for each in figures.values()]
    assert {name: figures.pop(name) for name in right} == right
    assert list(map(sum, zip(*figures.values(), strict=True))) == right["Total"]


def terminal_rows(played, heading):
    table = re.search(rf"(?ms)^{heading}  .*?\n─+\n(.*?)\n\n", report(played).stdout)[1]
    return [re.split(r"  +", line.strip()) for line in table.splitlines() if line.strip()]


def test_the_json(played):
    (data,) = json_lines(report(played, "--json"))
    rows = {"Total": data} | {each["table"]: each for each in data["by_table"]}
    rows |= {each["wager"]: each for each in data["by_wager"]}
    assert {row: [each[name] for name in MONEY] for row, each in rows.items()} == played[1]
    for row, each in rows.items():
        assert f"{each['hold_rate']:,.1%}" == rate(played[1][row])


def test_the_csv(played, tmp_path):
    report(played, "--csv", tmp_path / "r.csv")
    sums = defaultdict(Counter)
    for line in csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()):
        amounts = {name: cents(line[f"{name}_dollars"]) for name in MONEY[1:]}
        for row in filter(None, ("Total", line["table"], line["wager"])):
            sums[row].update(settled=int(line["settled"]), **amounts)
    assert {row: [each[name] for name in MONEY] for row, each in sums.items()} == played[1]


def test_the_terminal(played, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    check_printed(terminal_rows(played, "Money"), played[1])


def test_the_page_and_its_charts(played, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    report(played, "--html", tmp_path / "r.html")
    page, right = (tmp_path / "r.html").read_text("utf-8"), played[1]
    rows = [
        re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row)
        for row in re.findall(r'(?s)<th scope="row">.*?</tr>', page)
    ]
    staked, returned, hold = re.findall(r"<dd>(-?\$[\d,.]+)", page)
    settled, hold_rate = re.search(r"(?s)([\d,]+) settled.*?Hold.*?<small>(.*?%)", page).groups()
    total = ["Total", settled, staked, returned, hold, hold_rate]
    check_printed([total, *(row[:6] for row in rows)], right)
    assert [[row[0], *row[6:]] for row in rows] == terminal_rows(played, "Hold")[1:]

    bars = re.findall(r"<title>[\d-]{10}: (\S+),", page)
    assert sum(map(cents, bars)) == right["Total"][-1]
    assert f"<title>AP-01: {rate(right['AP-01'])}," in page
