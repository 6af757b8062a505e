"""A copy of the database that the host signs, for an auditor who has no table's key."""
