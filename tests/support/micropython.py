"""Runs a test's own program on real MicroPython."""

import json
import subprocess

from host_tools.unix_port.interpreter import find_micropython
from host_tools.unix_port.running import micropython_command, micropython_environment


def run_on_micropython(script, *arguments, timeout=600):
    """The program reports by printing one JSON value to standard error, which is returned.

    Its standard input and output stay free to be the board's USB serial.
    """
    finished = subprocess.run(
        micropython_command(find_micropython(), script, *arguments),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=micropython_environment(),
        timeout=timeout,
        check=False,
    )
    assert finished.returncode == 0, (finished.stdout[-2000:] + finished.stderr[-4000:]).decode()
    return json.loads(finished.stderr)
