"""What is at each port now, beside what the site file expects."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from host_tools.errors import UserError
from host_tools.floor.ports import spare_ports, steady_name, usb_ports
from host_tools.floor.sighting import Sighting, identify
from host_tools.floor.site_file import SiteFile
from host_tools.link.relay_socket import RelayedLine
from host_tools.link.serial_line import PortBusy, SerialLine, checked_ports, real_port
from host_tools.store.keys import KeyStore


@dataclass(frozen=True)
class Row:
    port: str
    device: str
    state: str
    table: str | None = None
    named_by: str | None = None
    key_id: str | None = None
    detail: str = ""
    problem: str | None = None  # how it differs from the site file
    in_use: bool = False


def survey(ports: list[str], site: SiteFile | None, keys: KeyStore, baud: int) -> list[Row]:
    """Of these ports alone, or with none given, of the site's and all that may have a table."""
    listed = [listing.port for listing in site.tables.values()] if site else []
    wanted = checked_ports(ports or listed)
    if not ports:
        wanted += spare_ports(site) if site else usb_ports(are_picos=True)
    asked = {real_port(port): port for port in wanted}

    def ask(port: str) -> Row:
        seen, in_use = _look(port, site.baud_at(port) if site else baud, keys, site)
        port = steady_name(port)
        problem = site.misplaced(port, seen.name) if site and seen.name else None
        return Row(
            port,
            real_port(port),
            seen.state,
            seen.name,
            seen.named_by,
            seen.key_id,
            seen.detail,
            problem,
            in_use,
        )

    with ThreadPoolExecutor(len(asked) or 1) as pool:  # a silent port takes seconds
        rows = list(pool.map(ask, asked.values()))
    if ports:
        return rows
    if not site or site.search is None:
        why = "Not a Pico with MicroPython. If it is a table's adapter, name its port."
        others = [port for port in usb_ports(are_picos=False) if real_port(port) not in asked]
        rows += [Row(port, real_port(port), "not-asked", detail=why) for port in others]
    return _with_missing(rows, site) if site else rows


def _with_missing(rows: list[Row], site: SiteFile) -> list[Row]:
    """A listed port that is in use, and cannot be asked, is taken to have its table."""
    rows = [row for row in rows if row.state != "unplugged"]
    found = {row.table for row in rows}
    busy = {row.device: at for at, row in enumerate(rows) if row.in_use and not row.table}
    for name, listing in site.tables.items():
        port, device = listing.port, real_port(listing.port)
        if name in found:
            continue
        if device in busy:
            rows[busy[device]] = replace(rows[busy[device]], table=name, named_by="site file")
        else:
            problem = f"Missing: {name} was not found."
            rows.append(Row(port, device, "missing", name, "site file", problem=problem))
    return rows


def _look(port: str, baud: int, keys: KeyStore, site: SiteFile | None) -> tuple[Sighting, bool]:
    """With whether another program holds the port. A sync's port is asked through that sync."""
    relayed = None
    try:
        relayed = RelayedLine.find(real_port(port))
        with relayed or SerialLine(port, baud) as line:
            return identify(line, keys.get, site.database if site else None), bool(relayed)
    except UserError as error:
        if relayed or isinstance(error, PortBusy):
            name = (relayed.table_name or None) if relayed else None
            return Sighting("in-use", name, name and "sync", detail=str(error)), True
        is_gone = "://" not in port and os.name == "posix" and not os.path.exists(port)
        return Sighting("unplugged" if is_gone else "unusable", detail=str(error)), False
