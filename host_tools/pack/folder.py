"""Writes a pack with its list of hashes, and never over anything but an untouched pack."""

from pathlib import Path

from host_tools.deploy import image
from host_tools.errors import UserError
from host_tools.files.text_files import read_bytes

SUMS_FILE = "SHA256SUMS"
_LONGEST_FILE = 4 * 1024 * 1024


def write_pack(files: image.Files, folder: Path) -> None:
    files = files | {SUMS_FILE: _sums(files)}
    try:
        if other := _other_thing(files, folder):
            raise UserError(f"{folder} {other}. Name a new or empty folder.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write the pack in {folder}: {error.strerror}.") from None


def _sums(files: image.Files) -> bytes:
    return image.digest_list(image.file_digests(files)).encode()


def _other_thing(files: image.Files, folder: Path) -> str | None:
    if folder.exists() and not folder.is_dir():
        return "is not a folder"
    folders = {parent.as_posix() for name in files for parent in Path(name).parents}
    found = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or name not in (files if path.is_file() else folders):
            return f"holds {name}, which is no part of this pack"
        if path.is_file():
            found[name] = read_bytes(path, "file", _LONGEST_FILE)
    if found and found.pop(SUMS_FILE, None) != _sums(found):
        return "holds files that are not as `lammer pack` left them"
    return None
