"""The one exception that the `lammer` command shows to its user."""


class UserError(Exception):
    """A cause that the user can mend. The command prints the message and exits 2."""
