"""One module for each `lammer` command."""
