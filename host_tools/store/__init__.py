"""What the host keeps: the audit database, and the tables' keys."""
