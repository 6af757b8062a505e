"""Simulated chips, which obey their opcodes. Plain Python, so an emulator can use them too."""
