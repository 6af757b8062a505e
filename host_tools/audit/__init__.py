"""Proves each payout from the stored journals, sharing no game or ledger code with the table."""
