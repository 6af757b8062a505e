"""The least and the most that a table file allows, as text. Each passes `lammer check`."""

NAME = "WWWWWWWW-MMMMMMM"  # 16 of the widest letters
LARGEST_BUY_IN = "1000000"
LARGEST_STAKE = "5368709.11"  # at 1 to 1, it returns the most that a wager may
_TOTALS = (4, 5, 6, 8, 9, 10, 2, 3, 11, 12)


def wager_name(number):
    """24 characters."""
    return f"mammoth-window-wager-{number:03}"


def wager_title(number):
    """40 characters."""
    return f"Wonderful Mammoth Money Wheel Jackpot {number:02}"


def _table(game, spots, *sections):
    return "\n".join([f'table = "{NAME}"\ngame = "{game}"\nspots = {spots}\n', *sections])


def _own(number, markers, pays, most):
    return (
        f'[wagers.{wager_name(number)}]\ntitle = "{wager_title(number)}"\n'
        f'opens = "any-roll"\nends = "seven"\nmin = 1\nmax = {most}\n'
        f"markers = {{ {', '.join(markers)} }}\npays = {{ {', '.join(pays)} }}\n"
    )


def _richest(number):
    """Takes the largest stake, and is won by a 4."""
    return _own(number, ['four = ["4"]'], ['1 = "1 to 1"'], LARGEST_STAKE)


def _by_name(number):
    """Markers with the longest names. A 4 and a 5 win the most that a wager may."""
    names = [f"mammoth-window-marker-{total:02}" for total in _TOTALS[:2]]
    markers = [f'{names[0]} = ["4"]', f'{names[1]} = ["4", "5"]']
    return _own(number, markers, [f'{names[0]} = "2 to 1"', f'{names[1]} = "9999 to 1"'], 1073.74)


def _by_count(number, count):
    """Markers for the first `count` of 4, 5, 6, 8, 9, 10, 2, 3, 11 and 12, over and over."""
    markers = [f'm{index} = ["{_TOTALS[index % 10]}"]' for index in range(count)]
    return _own(number, markers, [f'{count - 1} = "5 to 1"', f'{count} = "999 to 1"'], 10000)


def _filed(*names):
    paytables = {
        "hot-roller": "HR-2",
        "sharp-shooter": "SS-01",
        "fire": "FB-1",
        "small": "ST-34",
        "tall": "ST-34",
        "all": "ALL-175",
    }
    return [
        f'[wagers.{name}]\npaytable = "{paytables[name]}"\nmin = 1\nmax = 5000\n'
        for name in names or paytables
    ]


SMALLEST = 'table = "A"\ngame = "craps"\nspots = 1\n\n' + _filed("hot-roller")[0]
MOST_WAGERS = _table(
    "craps",
    8,
    *_filed(),
    _richest(1),
    _by_name(2),
    _by_count(3, 3),
    # One marker each, as this table all but fills a Pico's memory.
    *(_own(number, ['six = ["6"]'], ['1 = "999 to 1"'], 10000) for number in (4, 5, 6)),
)
MOST_SPOTS = _table(
    "craps",
    16,
    *_filed("hot-roller", "sharp-shooter", "all"),
    _richest(1),
    _by_name(2),
    _by_count(3, 3),
)
MOST_MARKERS = _table("craps", 8, _by_count(1, 60), *(_by_count(n, 20) for n in range(2, 5)))
LARGEST_ASIA = _table(
    "asia-poker",
    6,
    f"[wagers.asia-poker]\nmin = 1\nmax = {LARGEST_STAKE}\n",
    '[wagers.asia-bonus]\npaytable = "AP-NJ"\nmin = 1\nmax = 2147\n',
)
EXTREMES = {
    "smallest": SMALLEST,
    "most-wagers": MOST_WAGERS,
    "most-spots": MOST_SPOTS,
    "most-markers": MOST_MARKERS,
    "largest-asia": LARGEST_ASIA,
}
