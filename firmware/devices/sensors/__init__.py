"""The bet sensors, the supervisor's key and the door."""
