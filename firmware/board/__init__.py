"""Pins, the clock, and one driver a part. Only these modules touch `machine`."""
