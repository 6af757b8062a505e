"""A pytest plugin that gives the slow tiers longer than the `timeout` in pyproject.toml."""

from pathlib import Path

import pytest

PICO_TESTS = Path(__file__).parents[1] / "pico"
SLOW_SECONDS = 3 * 3600


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("full") or item.path.is_relative_to(PICO_TESTS):
            item.add_marker(pytest.mark.timeout(SLOW_SECONDS))
