"""Seeded random wagers of a house's own, and the table files that describe them."""

import json
import random
from dataclasses import dataclass
from itertools import product

OPENS = ("new-shooter", "come-out", "after-seven", "any-roll")
ENDS = ("seven", "seven-out")
# Every way that a wager can open, end and pay.
KINDS = list(product(OPENS, ENDS, ("count", "name")))
_TOTALS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)


@dataclass
class Wager:
    opens: str
    ends: str
    markers: dict[str, dict[str, int]]  # how many times each needs each event
    pays: dict[str, str]
    max_win: int | None = None

    def section(self, name):
        markers = {
            marker: [f"{event} x{times}" if times > 1 else event for event, times in needs.items()]
            for marker, needs in self.markers.items()
        }
        return (
            f'[wagers.{name}]\nopens = "{self.opens}"\nends = "{self.ends}"\nmin = 1\nmax = 25\n'
            f"markers = {_inline(markers)}\npays = {_inline(self.pays)}\n"
            + (f"max_win = {self.max_win}\n" if self.max_win else "")
        )


def table_text(game, spots, wagers):
    sections = (wager.section(name) for name, wager in wagers.items())
    return f'table = "OWN"\ngame = "{game}"\nspots = {spots}\n' + "".join(sections)


def random_wager(seed, kind, events, most_times, markers):
    """It has `events` times `most_times` places at most, and just that many if it is large."""
    chance = random.Random(seed)
    opens, ends, by = kind
    pool = _events(chance, events)
    needs = [
        {
            event: chance.randint(1, most_times)
            for event in chance.sample(pool, chance.randint(1, min(3, events)))
        }
        for _ in range(markers)
    ]
    if markers >= events > 4:
        needs[:events] = [{event: most_times} for event in pool]
    elif events > 1 and chance.random() < 0.4:  # twins, which the odds may take for one another
        twin = dict(zip(pool, [pool[1], pool[0], *pool[2:]], strict=True))
        half = needs[: (markers + 1) // 2]
        needs = half + [{twin[event]: times for event, times in each.items()} for each in half]
    chance.shuffle(needs)
    named = {f"m{number}": each for number, each in enumerate(needs)}
    if by == "name":
        paid = chance.sample(list(named), chance.randint((len(named) + 1) // 2, len(named)))
    else:
        paid = map(str, range(chance.randint(1, len(named)), len(named) + 1))
    awards = chance.sample(range(2, 400), len(named) // 2 + 1)  # so few that some tie
    pays = {key: _odds(chance, chance.choice(awards)) for key in paid}
    return Wager(opens, ends, named, pays, chance.choice([None, None, 2000]))


def _events(chance, count):
    """Many share a total, so that one roll meets several needs, or mirror the one before."""
    events, total = {}, chance.choice(_TOTALS)
    while len(events) < count:
        low = chance.randint(max(1, total - 6), total // 2)
        forms = [f"{total}", f"{low}-{total - low}", f"point {total}", "point"]
        events[chance.choices(forms, [3, 3, 2, 1])[0]] = None
        total = chance.choice([total, 14 - total, chance.choice(_TOTALS)])
    return list(events)


def _odds(chance, stakes_returned):
    return chance.choice([f"{stakes_returned} for 1", f"{stakes_returned - 1} to 1"])


def _inline(table):
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in table.items()) + " }"
