"""Nonces and draws, on a board whose own random source is stuck."""

import hmac
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from scipy.stats import chisquare

from firmware.journal.generator import Generator
from firmware.mac import Mac
from tests.support.linked_tables import UART, pad_journal
from tests.support.micropython import run_on_micropython
from tests.support.tables import ASIA

pytest_plugins = ["tests.support.link_fixtures"]

WEAK_RANDOM = Path(__file__).parent / "on_micropython" / "weak_random.py"


@pytest.fixture(autouse=True)
def stuck(monkeypatch):
    monkeypatch.setattr("firmware.journal.generator.os", type("Zeros", (), {"urandom": bytes}))


def test_no_nonce_comes_twice_though_the_journal_is_too_full_to_record_a_boot(installed):
    folder = installed(UART)
    pad_journal(folder, leave_free=2000)
    boots = run_on_micropython(WEAK_RANDOM, folder.path, 0)
    assert len({boot["number"] for boot in boots}) == 1, "the boots were meant to leave no record"
    assert len({nonce for boot in boots for nonce in boot["nonces"]}) == 12


def test_each_boot_and_each_key_draws_differently(installed):
    text = ASIA + '\n[hardware]\nlink = "uart"\n'
    twins = [run_on_micropython(WEAK_RANDOM, installed(text, name).path, 20) for name in "ab"]
    assert len({tuple(boot["draws"]) for boots in twins for boot in boots}) == 8


def test_the_output_is_the_documented_chain():
    key, state = bytes(range(32)), b""
    generator = Generator(Mac(key))
    for _ in range(3):
        message = state + bytes(16) + b"(5, 6)"
        state = hmac.digest(hmac.digest(key, b"random", "sha256"), message, "sha256")
        assert generator.take(5, 6) == state


def test_draws_and_pairs_of_draws_are_even():
    generator = Generator(Mac(bytes(32)))
    draws = [generator.below(7) for _ in range(20_000)]
    for counts, kinds in ((Counter(draws), 7), (Counter(list(pairwise(draws))[::2]), 49)):
        assert len(counts) == kinds
        assert chisquare(list(counts.values())).pvalue > 0.001


def test_a_draw_has_no_modulo_bias():
    class EachByteOnce(Generator):
        source = iter(range(255, -1, -1))

        def take(self, *moment):
            return bytes([next(self.source)])

    generator = EachByteOnce(Mac(bytes(32)))
    assert Counter(generator.below(7) for _ in range(252)) == dict.fromkeys(range(7), 36)
