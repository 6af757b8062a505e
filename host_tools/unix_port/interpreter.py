"""Finds the Unix port of MicroPython, and installs it on first use if there is none."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from host_tools.errors import UserError

OLDEST = (1, 28)
INSTALLED_VERSION = "1.29"

_PROBE = (
    "import sys; i = sys.implementation; print(i.name, i.version[0], i.version[1], sys.platform)"
)
_UNIX_PLATFORMS = ("linux", "darwin", "freebsd")
_PROBE_TIMEOUT_S = 20
_INSTALL_TIMEOUT_S = 300
_WANTED = f"the Unix port of MicroPython {OLDEST[0]}.{OLDEST[1]} or later"
_OWN_COPY = f"put {_WANTED} on the PATH as `micropython`, or name it in LAMMER_MICROPYTHON"


def find_micropython(named: Path | None = None) -> Path:
    """Return a proven interpreter: the one named, else the PATH's, else Lammer's own copy."""
    if name := named or os.environ.get("LAMMER_MICROPYTHON"):
        # Path drops a leading "./", so a file that is here must come before a search of the PATH.
        spelled = os.path.expanduser(name)
        path = Path(spelled if os.path.isfile(spelled) else shutil.which(spelled) or spelled)
        path = path.absolute()
        if fault := _fault_of(path):
            source = "" if named else " (from LAMMER_MICROPYTHON)"
            raise UserError(f"{name}{source} {fault}. The simulator needs {_WANTED}.")
        return path
    if on_path := shutil.which("micropython"):
        path = Path(on_path).absolute()
        if not (fault := _fault_of(path)):
            return path
        print(f"Passing over {path}: it {fault}, and Lammer needs {_WANTED}.", file=sys.stderr)
    return _cached_copy()


def _fault_of(path: Path) -> str | None:
    """Run the program, and return why it is unfit, or None if it is fit."""
    try:
        answer = subprocess.run(
            [path, "-c", _PROBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PROBE_TIMEOUT_S,
            check=False,
        )
    except FileNotFoundError:
        return "does not exist"
    except OSError as error:
        return f"cannot be run ({error.strerror})"
    except subprocess.TimeoutExpired:
        return "does not answer"
    match = re.fullmatch(r"(\w+) (\d+) (\d+) (\w+)\s*", answer.stdout.decode(errors="replace"))
    if answer.returncode:
        return f"fails to start ({_last_line(answer.stderr) or f'status {answer.returncode}'})"
    if not match or match[1] != "micropython":
        return "is not MicroPython"
    if (int(match[2]), int(match[3])) < OLDEST:
        return f"is MicroPython {match[2]}.{match[3]}"
    if match[4] not in _UNIX_PLATFORMS:
        return f"is MicroPython for {match[4]}"
    return None


def _cached_copy() -> Path:
    override = os.environ.get("LAMMER_CACHE")
    cache = Path(os.path.expanduser(override or platformdirs.user_cache_dir("lammer"))).absolute()
    prefix = cache / f"micropython-{INSTALLED_VERSION}"
    if _fault_of(_program_in(prefix)):
        try:
            _install_once(prefix)
        except OSError as error:
            raise UserError(
                f"MicroPython cannot be installed in {cache}: {error.strerror}. "
                "Set LAMMER_CACHE to a folder that you can write to."
            ) from None
    return _program_in(prefix)


def _install_once(prefix: Path) -> None:
    """Install beside `prefix` and rename, so that no process ever sees half a copy."""
    if sys.platform == "win32":
        raise UserError(f"The simulator needs {_WANTED}. On Windows, run Lammer inside WSL.")
    import fcntl  # absent on Windows, where the rest of the command still works

    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the kernel frees it if this process dies
        if not _fault_of(_program_in(prefix)):
            return  # another process installed it while this one waited
        print(
            f"Installing MicroPython from conda-forge into {prefix}",
            file=sys.stderr,
        )
        for leftover in prefix.parent.glob(f"{prefix.name}.partial-*"):
            shutil.rmtree(leftover, ignore_errors=True)
        with tempfile.TemporaryDirectory(
            prefix=f"{prefix.name}.partial-", dir=prefix.parent, ignore_cleanup_errors=True
        ) as scratch:
            staged = Path(scratch) / "prefix"
            _download(staged, prefix, Path(scratch) / "downloads")
            if fault := _fault_of(_program_in(staged)):
                raise UserError(f"conda-forge's MicroPython {fault}. Instead, {_OWN_COPY}.")
            if prefix.exists():
                prefix.rename(Path(scratch) / "damaged")
            staged.rename(prefix)


def _download(staged: Path, final: Path, downloads: Path) -> None:
    # A process of its own keeps rattler's native threads out of this one, and can be timed out.
    script = Path(__file__).with_name("conda_install.py")
    # The newest of these that has been built for this processor.
    spec = f"micropython {INSTALLED_VERSION}.*|{OLDEST[0]}.{OLDEST[1]}.*"
    try:
        result = subprocess.run(
            [sys.executable, "-P", script, spec, staged, final, downloads],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_INSTALL_TIMEOUT_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        cause = f"not done after {_INSTALL_TIMEOUT_S} seconds"
    else:
        if result.returncode == 0:
            return
        cause = _last_line(result.stderr) or f"status {result.returncode}"
    raise UserError(
        f"MicroPython could not be installed from conda-forge ({cause}).\n"
        f"This is needed once, and needs the internet. Connect and try again, or {_OWN_COPY}."
    )


def _program_in(prefix: Path) -> Path:
    return prefix / "bin" / "micropython"


def _last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2].strip()
