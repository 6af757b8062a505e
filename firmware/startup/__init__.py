"""From a reset to a table that plays, practises, is serviced, or says why it is locked."""
