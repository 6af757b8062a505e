"""The write-ahead journal in FRAM: records, checkpoints and recovery."""
