"""The one way through, from a command to its record, and the loop that keeps it going."""
