"""What the page needs to draw a felt: the wagers as posted, and where each lamp is wired."""

from dataclasses import asdict
from typing import Any

from firmware.cards import JOKER, card_name
from host_tools.rules.config import Config
from host_tools.sign import GAME_TITLES, Posting, postings_of
from host_tools.sign.postings import STANDARD
from host_tools.table_file import TableFile


def plan_of(table: TableFile, limits: str = STANDARD) -> dict[str, Any]:
    config = table.config()
    return {
        "table": table.table,
        "game": table.game,
        "title": GAME_TITLES[table.game],
        "spots": table.spots,
        "second_panel_from": table.hardware_settings.second_panel_from,
        "limits": limits,
        "has_staff": "staff" in config,
        "wagers": [
            asdict(posting) | {"circle": _circle(posting, wager, GAME_TITLES[table.game])}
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


def _circle(posting: Posting, wager: Config, game: str) -> list[str]:
    """The lines in a betting circle: the title if it fits, or else the display's label."""
    words = (posting.title if posting.is_own else posting.title.removeprefix(f"{game} ")).split()
    fits = len(words) <= 3 and all(len(word) <= 9 for word in words)
    return [word.upper() for word in words] if fits else [wager["label"]]
