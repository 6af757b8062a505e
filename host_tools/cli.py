"""The `lammer` command."""

import os
import sys

from host_tools import __version__
from host_tools.errors import UserError


def main() -> None:
    """Exits 2 with the cause on any failure. Set LAMMER_DEBUG to see a traceback instead."""
    if sys.argv[1:] == ["--version"]:  # importing Typer would take longer than all the rest
        print(f"lammer {__version__}")
        sys.exit(0)
    try:
        from host_tools.commands.group import app

        app()
    except Exception as error:
        if os.environ.get("LAMMER_DEBUG"):
            raise
        print(f"lammer: {_cause(error)}", file=sys.stderr)
        sys.exit(2)


def _cause(error: Exception) -> str:
    if isinstance(error, UserError | OSError):
        return str(error)
    return f"internal error: {error!r}. Set LAMMER_DEBUG=1 for the details, and please report it."
