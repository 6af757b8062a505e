"""Tables whose own wagers are as large as a table's may be."""

_EVENTS = ("2", "3", "4", "5", "6", "8", "9", "10", "11", "12", "2-2", "point")


def wide_wager(name, events, times, by_name):
    """A marker for each count of each event, up to `times`."""
    needs = [f"{event} x{count}" for count in range(1, times + 1) for event in _EVENTS[:events]]
    text = f'[wagers.{name}]\nopens = "any-roll"\nends = "seven"\nmin = 1\nmax = 10\n'
    text += f"[wagers.{name}.markers]\n"
    text += "".join(f'm{index} = ["{need}"]\n' for index, need in enumerate(needs, 1))
    text += f"[wagers.{name}.pays]\n"
    key = "m" if by_name else ""
    return text + "".join(f'{key}{n} = "{n} to 1"\n' for n in range(4, len(needs) + 1))


def table_of(spots, *wagers):
    return f'table = "CR-96"\ngame = "craps"\nspots = {spots}\n' + "".join(wagers)


ONE_OF_96 = table_of(16, wide_wager("wide", 12, 8, by_name=True))
FOUR_OF_24 = table_of(16, *(wide_wager(f"w{n}", 12, 2, by_name=n % 2) for n in range(4)))
TWELVE = table_of(3, *(wide_wager(f"w{n}", 4, 1, by_name=n % 2) for n in range(12)))
