"""The serial devices that are plugged in, each by its steadiest name. Nothing is opened."""

import glob
from pathlib import Path

from serial.tools import list_ports

from host_tools.floor.site_file import SiteFile
from host_tools.link.serial_line import real_port

BY_ID = Path("/dev/serial/by-id")
_PICO = (0x2E8A, 0x0005)  # MicroPython's ports/rp2/mpconfigport.h, for a Pico and a Pico 2


def steady_name(port: str) -> str:
    device = real_port(port)
    return next((str(link) for link in BY_ID.glob("*") if real_port(str(link)) == device), port)


def usb_ports(are_picos: bool) -> list[str]:
    """Those that run MicroPython on a Pico, or all the others."""
    found = [each for each in list_ports.comports() if each.vid is not None]
    return sorted(
        steady_name(each.device) for each in found if ((each.vid, each.pid) == _PICO) == are_picos
    )


def spare_ports(site: SiteFile) -> list[str]:
    """Where a table may have moved to: the ports of the search that no table is listed at."""
    if site.search is None:
        ports = usb_ports(are_picos=True)
    else:
        ports = sorted(port for pattern in site.search for port in glob.glob(str(pattern)))
    listed = {real_port(listing.port) for listing in site.tables.values()}
    devices = {real_port(port): port for port in ports if Path(port).is_char_device()}
    return [port for device, port in devices.items() if device not in listed]
