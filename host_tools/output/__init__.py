"""Amounts, text and progress as a person at a terminal or a page gets them."""
