"""What the page needs to draw a felt: the wagers as posted, and where each lamp is wired."""

from dataclasses import asdict
from typing import Any

from firmware.cards import JOKER, card_name
from firmware.descriptions import BUILT_IN
from host_tools.rules.config import Config
from host_tools.sign import GAME_TITLES, Posting, postings_of
from host_tools.sign.postings import STANDARD
from host_tools.table_file import TableFile

_LABELS = {"asia-poker": "MAIN", "asia-bonus": "BONUS"} | {
    name: label for name, (label, *_) in BUILT_IN.items()
}


def plan_of(table: TableFile, limits: str = STANDARD) -> dict[str, Any]:
    config = table.config()
    return {
        "table": table.table,
        "game": table.game,
        "title": GAME_TITLES[table.game],
        "spots": table.spots,
        "second_panel_from": table.hardware_settings.second_panel_from,
        "limits": limits,
        "wagers": [
            asdict(posting) | _names(posting, wager, GAME_TITLES[table.game])
            for posting, wager in zip(postings_of(config, limits), config["wagers"], strict=True)
        ],
        "lamps": [
            asdict(lamp) | {"strip": group.strip, "pixel": pixel}
            for group in table.lamp_groups
            for pixel in group.pixels
            if pixel >= 0 and (lamp := table.layout.strips[group.strip][pixel])
        ],
        "deck": [card_name(card) for card in range(JOKER + 1)],
    }


def _names(posting: Posting, wager: Config, game: str) -> dict[str, Any]:
    """Its label on the display, and the lines in its circle: the title, if that fits."""
    label = wager["label"] if posting.is_own else _LABELS[posting.name]
    words = (posting.title if posting.is_own else posting.title.removeprefix(f"{game} ")).split()
    fits = len(words) <= 2 and all(len(word) <= 7 for word in words)
    return {"label": label, "circle": words if fits else [label]}
