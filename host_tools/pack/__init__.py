"""The folder that a test laboratory asks for."""
