"""A hand as the journal holds it, record by record. Each `as_` module presents that data."""

from host_tools.replay.hands import hands_of
from host_tools.replay.model import Hand, Step
from host_tools.replay.search import Selector, find_hands, latest_hands

__all__ = ["Hand", "Selector", "Step", "find_hands", "hands_of", "latest_hands"]
