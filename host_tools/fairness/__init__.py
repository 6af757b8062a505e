"""Whether the dice are fair. Nothing here depends on the order of the dice within a throw."""

from host_tools.fairness.assessment import FALSE_ALARM_RATE, Assessment, Fairness, assess
from host_tools.fairness.sample import Sample

__all__ = ["FALSE_ALARM_RATE", "Assessment", "Fairness", "Sample", "assess"]
