"""The checks of legible.py fail when they should."""

import pytest

from tests.browser.legible import SIZES, assert_accessible, assert_legible

BOX = "width: 60px; white-space: nowrap"
TALL = '<div style="height: 40px; overflow: auto">one<br>two<br>three<br>four</div>five'
FAULTY = [
    ("cut: .* by p", f'<p style="{BOX}; overflow: hidden">$1,020.50 in all</p>'),
    ("cut: .* by p", f'<p style="{BOX}; overflow: clip; text-overflow: ellipsis">Hot Roller 2</p>'),
    ("cut: .* by p", '<p style="height: 24px; overflow: hidden">one<br>two</p>'),
    ("cut: .* by svg", '<svg width="40" height="40"><text y="20">$1,020.50</text></svg>'),
    ("cut: .* by select", f'<select style="{BOX}"><option>Sharp Shooter</select>Wager'),
    ("cut: .* by the screen", '<p style="margin-left: -30px">$1,020.50</p>'),
    ("cut: .* by the screen", '<p style="position: fixed; top: 630px">$1,020.50</p>'),
    ("runs out of button", f'<button style="{BOX}">Cash out $1,020.50</button>'),
    ("breaks an amount", '<p style="width: 40px; overflow-wrap: anywhere">$1,020.50</p>'),
    ("overlap", f'<div style="display: flex"><p style="{BOX}">Sharp Shooter</p><p>$5</p></div>'),
    ("overlap", '<svg><text y="20">Fire</text><text x="9" y="24">$5</text></svg>'),
    ("tiny: .* 11.0 px", '<p style="font-size: 11px">Fire</p>'),
    ("tiny: .* 8.0 px", '<div style="zoom: .5"><p>Fire</p></div>'),
    ("tiny: .* 8.0 px", '<div style="transform: scale(.5)"><p>Fire</p></div>'),
    ("tiny: .* 8.0 px", '<div style="scale: .5"><p>Fire</p></div>'),
    ("tiny: .* 4.0 px", '<svg width="100" viewBox="0 0 400 99"><text y="50">Fire</text></svg>'),
    ("tiny: input", '<input style="font-size: 9px">Amount'),
    ("sideways", '<p style="width: 500px">Fire</p>'),
    ("empty", "<p hidden>Fire</p>"),
]
SOUND = [
    '<h1 style="line-height: 1">A title that is long enough to wrap</h1><b>$5</b><i>.00</i>',
    '<p style="font-size: 2px" hidden>Fire</p><p style="margin-top: 900px">Below the fold</p>',
    '<svg width="300" viewBox="0 0 75 20"><text y="9" font-size="4">Fire</text></svg>',
    TALL,
]


@pytest.fixture
def showing(new_page):
    page = new_page(viewport=SIZES[0])

    def show(body):
        page.set_content(f'<!doctype html><html lang="en"><title>Test</title>{body}')
        return page

    return show


def test_text_that_is_cut_overlaps_or_is_tiny_fails(showing):
    for fault, body in FAULTY:
        with pytest.raises(AssertionError, match=fault):
            assert_legible(showing(body))


def test_sound_pages_pass_unless_more_is_asked(showing):
    for body in SOUND:
        assert_legible(showing(body))
    with pytest.raises(AssertionError, match="tiny"):
        assert_legible(showing("Fire"), smallest=20)
    with pytest.raises(AssertionError, match="cut"):
        assert_legible(showing(TALL), scrolls=False)
    with pytest.raises(AssertionError, match="scrolls"):
        assert_legible(showing('<p style="height: 900px">Fire</p>'), scrolls=False)


def test_axe_finds_faint_text(showing):
    assert_accessible(showing("<p>Fire</p>"))
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible(showing('<p style="color: #ddd">Fire</p>'))
