"""Compiles the firmware to .mpy files, which load faster and in less memory than source."""

import json
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from host_tools import image
from host_tools.errors import UserError

MPY_VERSION = 6
# MicroPython looks for these two by their source names.
_STAY_SOURCE = ("boot.py", "main.py")
_OPEN_THE_BUNDLE = ("firmware/__init__.py", "firmware/bundle.py")
_BUNDLE = "firmware/modules.bin"


def compiled_program() -> image.Files:
    """The same bytes on every computer, since the release pins mpy-cross."""
    program = {}
    bundled: image.Files = {}
    with tempfile.TemporaryDirectory(prefix="lammer-") as folder:
        for path, source in image.program_sources().items():
            if path in _STAY_SOURCE:
                program[path] = source
                continue
            files = program if path in _OPEN_THE_BUNDLE else bundled
            files[path.removesuffix(".py") + ".mpy"] = _compile(path, source, Path(folder))
    return program | {_BUNDLE: _bundle(bundled)}


def _bundle(modules: image.Files) -> bytes:
    """See firmware/bundle.py."""
    index = {}
    offset = 0
    for path, content in modules.items():
        index[path.removeprefix("firmware")] = (offset, len(content))
        offset += len(content)
    return json.dumps(index, separators=(",", ":")).encode() + b"\n" + b"".join(modules.values())


def _compile(path: str, source: bytes, folder: Path) -> bytes:
    source_file, compiled = folder / "module.py", folder / "module.mpy"
    source_file.write_bytes(source)
    # Tracebacks name the module, whose name is in memory anyway, rather than its file.
    module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    arguments = ("-s", module, "-o", str(compiled), str(source_file))
    process = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output, _ = process.communicate()
    if process.returncode:
        raise UserError(f"mpy-cross cannot compile {path}: {output.decode(errors='replace')}")
    return compiled.read_bytes()
