"""Wall time as people at the casino read and write it."""

from datetime import UTC, date, datetime, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from host_tools.errors import UserError


def zone_named(name: str) -> tzinfo:
    if name.upper() == "UTC":
        return UTC
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        close = get_close_matches(name.title(), sorted(available_timezones()), 1, cutoff=0.55)
        hint = f"Did you mean {close[0]}?" if close else "Name one like America/New_York."
        raise UserError(f"There is no time zone {name!r}. {hint}") from None


def iso_time(time: int | None, zone: tzinfo) -> str | None:
    return None if time is None else datetime.fromtimestamp(time, zone).isoformat()


def time_in_words(iso: str | None, estimated: bool = False) -> str:
    """A lower bound is marked with "~"."""
    return ("~" if estimated else "") + iso[:19].replace("T", " ") if iso else "undated"


def parse_day(text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text.strip())
    except ValueError:
        raise UserError(f"{text!r} is not a date like 2026-03-14.") from None


def parse_time(text: str, zone: tzinfo) -> int:
    """Unix time. Without an offset of its own, `text` must name one moment in `zone`."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise UserError(f"{text!r} is not a time like '2026-03-14 21:05:30'.") from None
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise UserError(
                f"The clocks changed around {text} in {zone}. "
                f"Add the offset from UTC, as in {moment.isoformat()}."
            )
    return int(moment.timestamp())
