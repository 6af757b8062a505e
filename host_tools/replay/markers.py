"""How far a standing wager of the house's own has come with each of its markers."""

from host_tools.journal.events import Event
from host_tools.rules import Config
from host_tools.rules.craps.description import description_of
from host_tools.rules.craps.wager_rule import Progress


def markers_of(config: Config, wager: str, progress: Progress) -> Event:
    """The field to add to a standing wager. A built-in wager has none."""
    terms = next(each for each in config["wagers"] if each["name"] == wager)
    if "markers" not in terms:
        return {}
    markers = description_of(terms).markers
    events = dict.fromkeys(need.event for marker in markers for need in marker.needs)
    hits = dict(zip(events, progress, strict=True))  # the rules count them in this order
    return {
        "markers": [
            {
                "name": name,
                "complete": all(hits[event] >= times for event, times in needs),
                "needs": [
                    {"event": event, "hits": min(hits[event], times), "times": times}
                    for event, times in needs
                ],
            }
            for name, needs in markers
        ]
    }


def markers_in_words(standing: Event) -> str:
    """To follow its level. Markers with no hit are only counted, as there may be 120."""
    if "markers" not in standing:
        return ""
    complete = [each["name"] for each in standing["markers"] if each["complete"]]
    others = [each for each in standing["markers"] if not each["complete"]]
    begun = [_how_far(each) for each in others if any(need["hits"] for need in each["needs"])]
    words = f". Complete: {', '.join(complete) or 'none'}."
    if begun:
        words += f" Begun: {', '.join(begun)}."
    if untouched := len(others) - len(begun):
        words += f" Not begun: {untouched} marker{'s' if untouched > 1 else ''}."
    return words


def _how_far(marker: Event) -> str:
    needs = ("{event}: {hits} of {times}".format(**need) for need in marker["needs"])
    return f"{marker['name']} ({'; '.join(needs)})"
