"""Tests one LED strip on a bench, from a Raspberry Pi, before there is a table to drive it."""
