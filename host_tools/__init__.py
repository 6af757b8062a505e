"""The `lammer` command: everything that runs on a computer."""
