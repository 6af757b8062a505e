"""What people see and touch. Each device gives the table commands, or shows its ledger."""
