"""All that a table must remember. Only commands change it, so the journal can rebuild it."""
