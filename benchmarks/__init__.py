"""Measures each target. Run one as `python -m benchmarks.NAME`."""
