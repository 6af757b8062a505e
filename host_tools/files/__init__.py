"""Reads people's files, writes private ones, and finds those that ship with Lammer."""
