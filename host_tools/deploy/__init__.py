"""Puts a release onto a board, and checks what a board holds."""
