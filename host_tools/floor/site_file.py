"""A site file: one host's tables, their ports and the database. See docs/floor.md."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator, ValidationError, ValidationInfo

from host_tools.errors import UserError
from host_tools.files.text_files import read_text
from host_tools.files.toml_files import SIZE_LIMIT, Problems, read_toml, show, show_key, suggest
from host_tools.link.serial_line import MAX_PORTS, real_port
from host_tools.store.keys import KeyStore, MissingKey
from host_tools.table_file.sections import Heading, Section
from host_tools.table_file.values import whole

_WHAT = "site file"
_LONGEST_TEXT = 1000
_EXAMPLES = {
    "database": 'database = "audit.db" before the first [section]',
    "tables": "[tables.CR-07], with its port below it",
    "port": 'port = "/dev/serial/by-id/..."',
}


def _to_text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"must be text in quotes, not {show(value)}.")
    if not value.isprintable() or len(value) > _LONGEST_TEXT:
        raise ValueError(
            f"must be at most {_LONGEST_TEXT:,} visible characters. Write / in place of \\."
        )
    return value.strip()


def _to_path(value: object, info: ValidationInfo) -> Path:
    text = _to_text(value)
    if text.startswith("~"):
        raise ValueError("cannot start with ~, as a service has another home. Write it in full.")
    return Path(info.context or "", text)


def _to_port(value: object, info: ValidationInfo) -> str:
    port = _to_text(value)
    if "://" not in port and os.name == "posix":
        return str(_to_path(port, info))
    try:
        real_port(port)
    except UserError as error:
        raise ValueError(error) from None
    return port


Text = Annotated[str, PlainValidator(_to_text)]
File = Annotated[Path, PlainValidator(_to_path)]
Baud = Annotated[int, whole(1200, 4_000_000)]
TableName = Annotated[str, AfterValidator(Heading._check_table)]


class SiteKeys(KeyStore):
    """The usual advice names --keys, which a site file replaces."""

    def get(self, wanted_id: str) -> bytes:
        try:
            return super().get(wanted_id)
        except MissingKey:
            raise MissingKey(
                f"There is no key {wanted_id} in {self.folder}. Copy it there, or name its folder "
                'in the site file, as keys = "FOLDER".'
            ) from None


class Listing(Section):
    port: Annotated[str, PlainValidator(_to_port)]
    baud: Baud | None = None


class Web(Section):
    host: Text = "127.0.0.1"
    port: Annotated[int, whole(0, 65535)] = 8000
    names: list[Text] = Field(default=[])
    certificate: File | None = None


class SiteFile(Section):
    database: File
    second_copy: File | None = Field(default=None, alias="copy")
    keys: File | None = None
    baud: Baud = 115_200
    search: list[File] | None = None
    web: Web = Web()
    tables: dict[TableName, Listing]

    def listed_at(self, port: str) -> str | None:
        """The table that belongs at this port, by whichever of the device's names."""
        device = real_port(port)
        return next(
            (name for name, at in self.tables.items() if real_port(at.port) == device), None
        )

    def baud_at(self, port: str) -> int:
        name = self.listed_at(port)
        return (self.tables[name].baud if name else None) or self.baud

    def misplaced(self, port: str, name: str) -> str | None:
        """How this table at this port differs from the file, if it does."""
        listed = self.listed_at(port)
        if listed == name:
            return None
        if listed:
            return f"Wrong table: the site file lists {listed} at {port}, but {name} is there."
        if name in self.tables:
            return f"Moved: {name} is at {port}. The site file has {self.tables[name].port}."
        return f"{name}, at {port}, is not in the site file."


def load_site(path: Path) -> SiteFile:
    """Raises UserError with every fault, each with its line."""
    document = read_toml(path, _WHAT)
    problems = Problems(_WHAT, path)

    def add(key: Sequence[str], message: str) -> None:
        problems.add(_line_of(key, path) + ".".join(map(show_key, key)), message)

    try:
        site = SiteFile.model_validate(document, context=path.absolute().parent)
    except ValidationError as error:
        for fault in error.errors():
            key = [part for part in fault["loc"] if isinstance(part, str) and part != "[key]"]
            add(key, _in_words(key, dict(fault)))
    else:
        if not 1 <= len(site.tables) <= MAX_PORTS:
            add(["tables"], f"list from 1 to {MAX_PORTS} tables, not {len(site.tables)}.")
        owners: dict[str, str] = {}
        for name, listing in site.tables.items():
            if (owner := owners.setdefault(real_port(listing.port), name)) != name:
                add(["tables", name, "port"], f"that is the port of {owner} too.")
    problems.raise_if_any()
    return site


def _in_words(key: list[str], fault: dict[str, Any]) -> str:
    match fault["type"]:
        case "missing":
            return f"missing. Add a line like {_EXAMPLES[key[-1]]}"
        case "extra_forbidden":
            top = [field.alias or name for name, field in SiteFile.model_fields.items()]
            if key[-1] in top:
                return "unknown key. It belongs before the first [section]."
            known = (top, Web.model_fields, Listing.model_fields)[len(key) - 1]
            return f"unknown key. {suggest(key[-1], known)}"
        case "list_type":
            return f'must be a list, as in ["..."], not {show(fault["input"])}.'
        case "model_type" | "dict_type":
            section = "web" if key == ["web"] else "tables.CR-07"
            return f"must be a section, as in [{section}], not {show(fault['input'])}."
    return str(fault["msg"]).removeprefix("Value error, ")


def _line_of(key: Sequence[str], path: Path) -> str:
    """tomllib keeps no positions, so each part is sought after the last. A pipe gives none."""
    text = read_text(path, _WHAT, SIZE_LIMIT) if path.is_file() else ""
    text, at = re.sub(r"#.*", "", text), 0
    for part in key:
        if found := re.compile(rf"(?<![\w/-]){re.escape(part)}['\"]?\s*[=.\]]").search(text, at):
            at = found.end()
    number = text.count("\n", 0, at) + 1
    return f"line {number}, " if at else ""
