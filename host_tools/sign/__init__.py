"""What a table posts: each wager's odds, limits and rules, from the configuration that pays."""

from host_tools.sign.postings import PostedPay, Posting, postings_of
from host_tools.sign.words import GAME_TITLES

__all__ = ["GAME_TITLES", "PostedPay", "Posting", "postings_of"]
