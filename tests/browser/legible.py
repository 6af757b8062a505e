"""Whether a page can be read, as the browser has laid it out."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SIZES = [
    {"width": 360, "height": 640},
    {"width": 800, "height": 480},
    {"width": 1024, "height": 768},
    {"width": 1920, "height": 1080},
]
_MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def assert_legible(page, smallest=12, scrolls=True):
    """No text is cut, overlaps or is under `smallest` pixels, and no page scrolls sideways.

    With `scrolls=False` all text must be in sight at once. An open modal dialog is judged alone.
    """
    faults = page.evaluate(_MEASURE, {"smallest": smallest, "scrolls": scrolls})
    assert not faults, _listed(page, faults)


def assert_accessible(page):
    """axe-core finds nothing serious or critical."""
    faults = [
        f"{rule['id']}: {node['target']} {node['failureSummary']}"
        for rule in Axe().run(page).response["violations"]
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    assert not faults, _listed(page, faults)


def _listed(page, faults):
    return "\n".join([f"{len(faults)} at {page.url} in {page.viewport_size}:", *faults[:25]])
