"""Compiles and links the firmware, which then loads faster and in less memory than source."""

import json
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from host_tools import image
from host_tools.deploy.linker import Module, link, opcodes, read_module, write_module
from host_tools.deploy.start_up_code import start_up_code
from host_tools.deploy.subset import parse_program
from host_tools.errors import UserError

# MicroPython looks for these two by their source names.
_STAY_SOURCE = ("boot.py", "main.py")
_OPEN_THE_BUNDLE = ("firmware/__init__.mpy", "firmware/bundle.mpy")
_BUNDLE = "firmware/modules.bin"


def compiled_program() -> image.Files:
    """The same bytes on every computer, since the release pins mpy-cross."""
    files = image.program_sources()
    plain = {path: files.pop(path) for path in _STAY_SOURCE}
    return plain | compile_package(files)


def compile_package(files: image.Files) -> image.Files:
    paths = {module_name(path): path for path in files}
    sources = {name: files[path] for name, path in paths.items()}
    program = {name: read_module(compile_module(name, source)) for name, source in sources.items()}
    start_up = start_up_code(parse_program(sources))
    link(program, start_up.whole_modules)
    spare = {name: _kept(program[name], parts) for name, parts in start_up.parts.items()}
    compiled = {
        paths[name].removesuffix("py") + "mpy": write_module(program[name]) for name in paths
    }
    openers = {path: compiled.pop(path) for path in _OPEN_THE_BUNDLE}
    return openers | {_BUNDLE: _bundle(compiled, spare)}


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def compile_module(name: str, source: bytes, *options: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="lammer-") as folder:
        source_file, compiled = Path(folder) / "module.py", Path(folder) / "module.mpy"
        source_file.write_bytes(source)
        # Tracebacks name the module, whose name is in memory anyway, rather than its file.
        arguments = (*options, "-s", name, "-o", str(compiled), str(source_file))
        process = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output, _ = process.communicate()
        if process.returncode:
            raise UserError(f"mpy-cross cannot compile {name}: {output.decode(errors='replace')}")
        return compiled.read_bytes()


def _kept(module: Module, names: list[str]) -> list[str]:
    """Those that linking has left. Asking a board to forget another would cost it that name."""
    bound = {each.name for each in module.body.code if each.opcode == opcodes.STORE_NAME}
    return [name for name in names if name.partition(".")[0] in bound]


def _bundle(modules: image.Files, spare: dict[str, list[str]]) -> bytes:
    """See firmware/bundle.py."""
    index = {}
    offset = 0
    for path, content in modules.items():
        index[path.removeprefix("firmware")] = (offset, len(content))
        offset += len(content)
    lines = [json.dumps(each, separators=(",", ":")).encode() + b"\n" for each in (index, spare)]
    return b"".join([*lines, *modules.values()])
