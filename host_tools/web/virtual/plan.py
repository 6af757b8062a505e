"""What the page needs to draw a felt: the wagers as posted, and where each lamp is wired."""

from dataclasses import asdict
from typing import Any

from firmware.cards import JOKER, card_name
from host_tools.sign import GAME_TITLES, postings_of
from host_tools.sign.postings import STANDARD
from host_tools.table_file import TableFile


def plan_of(table: TableFile, limits: str = STANDARD) -> dict[str, Any]:
    return {
        "table": table.table,
        "game": table.game,
        "title": GAME_TITLES[table.game],
        "spots": table.spots,
        "second_panel_from": table.hardware_settings.second_panel_from,
        "limits": limits,
        "has_staff": "staff" in table.config(),
        "wagers": [asdict(posting) for posting in postings_of(table.config(), limits)],
        "lamps": [
            asdict(lamp) | {"strip": group.strip, "pixel": pixel}
            for group in table.lamp_groups
            for pixel in group.pixels
            if pixel >= 0 and (lamp := table.layout.strips[group.strip][pixel])
        ],
        "deck": [card_name(card) for card in range(JOKER + 1)],
    }
