"""Runs the `lammer` command as a user would."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from host_tools import cli

LAMMER = Path(sys.executable).with_name("lammer")


def lammer(*arguments, timeout=300, **options):
    command = [LAMMER, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=timeout, check=False, **options
    )


def lammer_here(*arguments):
    """The same in this process, which saves a second of imports. Not for signals or input."""
    command, out, errors = ["lammer", *map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", command),
        redirect_stdout(out),
        redirect_stderr(errors),
        pytest.raises(SystemExit) as ended,
    ):
        cli.main()
    return subprocess.CompletedProcess(command, ended.value.code, out.getvalue(), errors.getvalue())


def json_lines(finished):
    assert finished.returncode == 0, finished.stderr
    return [json.loads(line) for line in finished.stdout.splitlines()]
