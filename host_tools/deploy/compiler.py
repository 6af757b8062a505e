"""Compiles the firmware, which then loads faster and in less memory than source."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from host_tools.deploy import image
from host_tools.errors import UserError

MPY_VERSION = 6


def compiled_program() -> image.Files:
    """The same bytes on every computer, since the release pins mpy-cross."""
    sources = image.program_sources()
    plain = {path: sources.pop(path) for path in image.ENTRY_FILES}
    return plain | {
        path.removesuffix("py") + "mpy": _compile(path, source) for path, source in sources.items()
    }


def _compile(path: str, source: bytes) -> bytes:
    with tempfile.TemporaryDirectory(prefix="lammer-") as folder:
        source_file, compiled = Path(folder) / "module.py", Path(folder) / "module.mpy"
        source_file.write_bytes(source)
        arguments = ("-s", path, "-o", str(compiled), str(source_file))
        process = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output, _ = process.communicate()
        if process.returncode:
            raise UserError(f"mpy-cross cannot compile {path}: {output.decode(errors='replace')}")
        return compiled.read_bytes()
