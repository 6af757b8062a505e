"""Seeded shifts, in lines of a script, on tables where all that can happen happens often."""

from firmware.cards import hand_text
from tests.support.asia_cards import DECK, set_without_foul
from tests.support.shifts import PINS, ROSTER
from tests.support.tables import ASIA, CRAPLESS, CRAPS

SPOTS = 2
_SMALL = '[wagers.small]\npaytable = "ST-30"\nmin = 1\nmax = 100\nmax_win = 200\n'
_GAMES = {
    "craps": CRAPS.replace('paytable = "HR-2"', 'paytable = "HR-2"\nmax_win = 60') + _SMALL,
    "crapless": CRAPLESS,
    "asia-poker": ASIA,
}
GAMES = list(_GAMES)
_TWO_NUMBERS = ["roll 1 3", "roll 2 2", "roll 1 4", "roll 2 3"]
_ROLLS = [*_TWO_NUMBERS, "roll 3 4", "roll 1 1", "roll 1 2", "roll 3 3"]
_STAKES = (10, 20, 22.5, 25, 25, 40, 550)
_PEOPLE = [f"sign-in 11 {PINS[11]}", "sim key on", f"approve 91 {PINS[91]}", "open-table"]


def table_text(game, seed):
    first = "asia-poker" if game == "asia-poker" else "hot-roller"
    text = _GAMES[game].replace("spots = 16", "spots = 6").replace("spots = 6", f"spots = {SPOTS}")
    text += "\n[supervisor]\nwin_over = 40\n"
    text += ["[staff]\nrequired = true\n", "[staff]\n", "[staff]\nrequired = true\n", ""][seed % 4]
    text += f"[credits]\nkey_over = 50\nenabled = {'false' if seed % 5 == 4 else 'true'}\n"
    return text + f"[limits.high]\n{first} = {{ min = 20, max = 600 }}\n"


def staffing():
    """From any state: a roster, an open table, a dealer and a supervisor. Some may be refused."""
    return ["sim door shut", *ROSTER, *_PEOPLE]


def random_lines(config, chance):
    spot, wager = chance.randint(1, SPOTS), chance.choice(config["wagers"])["name"]
    place, stake = f"{spot} {wager}", chance.choice(_STAKES)
    who, reason = chance.choice(list(PINS)), chance.choice(("miskeyed", "dispute", "other"))
    void = ["void"] * chance.randint(1, 3)
    verbs = [chance.choice(("bet", "bet", "terminal")) for _ in places(config)]
    bets = [f"{v} {p} {chance.choice(_STAKES)}" for v, p in zip(verbs, places(config), strict=True)]
    debt = [*paying(config), f"cash-out {spot}", *void]
    choices = [
        (4, bets),
        (4, [f"bet {place} {stake}"]),
        (3, [f"terminal {place} {stake}"]),
        (2, [f"{chance.choice(('bet', 'terminal'))} {place} 0"]),
        (3, [f"buy-in {spot} {chance.choice((20, 50, 80))}"]),
        (1, [f"cash-out {spot}"]),
        (1, ["close"]),
        (2, ["clear"]),
        (5, ["clear", f"paid {place}"]),
        (3, void),
        (4, [f"refund {place} {reason}"]),
        (8, [f"restake {place} {stake} {reason}"]),
        (2, [f"write-off {spot} {reason}"]),
        (1, debt),
        (0.5, [f"hand-pay {spot} {stake} {reason}"]),
        (1, [f"limits {chance.choice(('standard', 'standard', 'high'))}"]),
        (1, [f"sign-in {who} {PINS[who]}"]),
        (1, [f"approve {who} {PINS[who]}"]),
        (0.2, [f"sign-in {chance.choice((12, 77))} 0000"]),
        (0.2, ["sign-out"]),
        (0.3, [f"staff {who} {chance.choice(('none', f'dealer {PINS[who]}'))}"]),
        (0.7, ["sim key off"]),
        (0.5, ["sim key on"]),
        (0.2, ["sim door open", *void, f"refund {place} {reason}", "sim door shut"]),
        (0.4, ["sim power-cycle"]),
        (0.5, [f"sim chip {place} {chance.choice(('on', 'off'))}"]),
        (2, ["sim wait 1", "sim press d"]),
        (0.5, ["close-table"]),
        (0.4, [*clearing(config), "close-table"]),
        (1, staffing()),
        (7, _PEOPLE),
    ]
    if config["game"] == "asia-poker":
        cards = hand_text(set_without_foul(chance.sample(DECK, 7), "lowest"))
        results = [
            f"declare {seat} {chance.choice(('win', 'lose'))} {chance.choice(('none', 'flush'))}"
            for seat in range(1, SPOTS + 1)
        ]
        plain = [line.rpartition(" ")[0] for line in results]
        game = ["shake 1 2 3", *plain, *results, "settle"]
        choices += [
            (3, ["draw"]),
            (3, [f"hand {chance.choice((spot, 'dealer'))} {cards}"]),
            (2, results),
            (2, ["draw", f"refund {spot} asia-bonus other", f"surrender {spot}"]),
            (2, ["draw", f"hand 1 {cards}", f"refund 1 {wager} other", f"hand 2 {cards}"]),
            (2, ["settle"]),
            (4, [*game, *bets]),
            (0.5, ["misdeal"]),
        ]
    else:
        game = [*_TWO_NUMBERS, "roll 3 4"]
        choices += [
            (8, [chance.choice(_ROLLS)]),
            (4, ["roll 3 4", *bets]),
            (2, _TWO_NUMBERS),
            (0.5, ["no-roll"]),
            (2, [f"set-point {chance.choice(('off', 'off', 2, 4, 5, 7))} {reason}"]),
        ]
    choices += [(2, game), (2, [*game, *debt, f"write-off {spot} {reason}"])]
    weights, lines = zip(*choices, strict=True)
    by = " by=ann" if chance.random() < 0.1 else ""
    return [line + by * (line[:4] != "sim ") for line in chance.choices(lines, weights)[0]]


def places(config):
    return [f"{spot + 1} {each['name']}" for spot in range(SPOTS) for each in config["wagers"]]


def paying(config):
    return ["clear", *(f"paid {place}" for place in places(config))]


def clearing(config):
    refunds = [f"refund {place} other" for place in places(config)]
    return [*refunds, *paying(config), *(f"cash-out {spot + 1}" for spot in range(SPOTS))]
