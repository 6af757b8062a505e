"""What is in a pack. The same release and table file always give the same bytes."""

import io
import json
import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.console import Console

from firmware.startup.file_names import HARDWARE_FILE, MANIFEST_FILE
from host_tools import __version__
from host_tools.deploy import image
from host_tools.files.resources import ROOT
from host_tools.odds.as_panel import WIDTH
from host_tools.odds.whole_table import odds_as_json, print_odds
from host_tools.output.money import dollars
from host_tools.rules import Config
from host_tools.sign.as_html import sign_as_html
from host_tools.sign.postings import postings_of
from host_tools.sign.words import GAME_TITLES
from host_tools.table_file import TableFile


def pack_files(table: TableFile, program: image.Files) -> image.Files:
    config, settings = table.config(), image.settings_files(table)
    digests = image.file_digests(program)
    facts = {
        "config": config,
        "game": GAME_TITLES[table.game],
        "version": __version__,
        "program": image.program_digest(digests),
        "source": image.program_digest(image.file_digests(image.program_sources())),
        "hardware": image.file_digest(settings[HARDWARE_FILE])[:16],
        "settings": table.hardware_settings,
        "wagers": list(zip(config["wagers"], postings_of(config), strict=True)),
    }
    templates = Environment(
        loader=PackageLoader("host_tools.pack"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["dollars"] = dollars
    texts = {
        name: templates.get_template(name).render(facts) for name in templates.list_templates()
    }
    texts |= {
        "sign.html": sign_as_html(config),
        "par-sheets.txt": _par_sheets(config),
        "par-sheets.json": json.dumps(odds_as_json(config), indent=1),
        "fault-codes.md": _fault_codes(),
        "program.sha256": image.digest_list(digests),
    }
    deployed = program | settings | {MANIFEST_FILE: image.manifest(program, settings)}
    files = {name: f"{text.rstrip()}\n".encode() for name, text in texts.items()}
    return files | {f"deployed/{path}": content for path, content in deployed.items()}


def _par_sheets(config: Config) -> str:
    text = io.StringIO()
    print_odds(config, Console(file=text, width=WIDTH, color_system=None, legacy_windows=False))
    return text.getvalue()


def _fault_codes() -> str:
    """The manual's page, less its links to pages that are not in the pack."""
    page = (ROOT / "docs" / "faults.md").read_text(encoding="utf-8")
    return re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", page)
