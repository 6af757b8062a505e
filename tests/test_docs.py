"""The docs point only at things that exist."""

import re

from host_tools.files.resources import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_link_leads_somewhere():
    links = [
        (page, target.partition("#")[0])
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not (link[0].parent / link[1]).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_to_a_section_finds_its_heading():
    links = [
        (page.parent / (target or page.name), anchor)
        for page in PAGES
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8")
        )
    ]
    assert links and [link for link in links if link[1] not in anchors(link[0])] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_each_regulators_ask_names_a_test_that_exists():
    text = (ROOT / "docs" / "regulators.md").read_text(encoding="utf-8")
    named = re.findall(r"`((?:firmware|host_tools|pico)/[^`]+)`", text)
    assert named and [name for name in named if not (ROOT / "tests" / name).exists()] == []
