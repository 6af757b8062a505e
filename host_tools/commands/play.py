"""`lammer play`: a script, played by the real firmware on simulated hardware."""

import json
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from host_tools.commands.options import KeysOption, MicroPythonOption, TableArgument
from host_tools.deploy.fit import check_journal
from host_tools.files.text_files import lines_of, read_text
from host_tools.journal.events import Event
from host_tools.journal.wording import event_in_words
from host_tools.output.progress import progress_bar
from host_tools.simulator.script import ScriptPlayer
from host_tools.simulator.table import SimulatedTable
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table

MAX_SCRIPT_BYTES = 64 * 1024 * 1024
MAX_SCRIPT_LINES = 10_000_000
_STYLES = {"refused": "yellow", "reversal": "magenta", "refund": "magenta", "fault": "red"}


def play(
    table: TableArgument,
    script: Annotated[Path, typer.Argument(help="One command a line.")],
    json_output: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also sync into this audit database.")
    ] = None,
    keys: KeysOption = None,
    micropython: MicroPythonOption = None,
) -> None:
    """Play a script on the real firmware, with simulated hardware."""
    table_file = load_table(table)
    check_journal(table_file)
    text = read_text(script, "script", MAX_SCRIPT_BYTES, MAX_SCRIPT_LINES)
    console = Console(highlight=False, soft_wrap=True)
    with (
        Database(db, create=True) as database,
        tempfile.TemporaryDirectory(prefix="lammer-") as folder,
        SimulatedTable(table_file, Path(folder), micropython) as simulated,
        # On a terminal, the events themselves show the progress.
        progress_bar("Playing", len(text), shown=not console.is_terminal) as advance,
    ):
        if db:
            KeyStore(keys).add(simulated.folder.key())
        player = ScriptPlayer(simulated, database)
        for number, line in enumerate(lines_of(text), 1):
            for event in player.play(line):
                if json_output:
                    print(json.dumps({"line": number} | event))
                else:
                    console.print(_as_text(number, event))
            advance(len(line))
        player.finish()


def _as_text(line: int, event: Event) -> Text:
    won = event["type"] == "settlement" and event["returned"]
    style = "green" if won else _STYLES.get(event["type"], "")
    words = event_in_words(event).replace("\n", "\n" + " " * 11)
    return Text.assemble((f"line {line:<5} ", "dim"), (words, style))
