"""The serial ports: the console for people, and authenticated frames for the host."""
