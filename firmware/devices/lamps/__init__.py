"""The LED markers."""
