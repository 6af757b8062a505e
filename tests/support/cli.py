"""Runs the `lammer` command as a user would."""

import json
import subprocess
import sys
from pathlib import Path

LAMMER = Path(sys.executable).with_name("lammer")


def lammer(*arguments, timeout=300, **options):
    command = [LAMMER, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=timeout, check=False, **options
    )


def json_lines(finished):
    assert finished.returncode == 0, finished.stderr
    return [json.loads(line) for line in finished.stdout.splitlines()]
