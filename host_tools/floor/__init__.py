"""A floor of tables: its site file, what is plugged in, and where each table is."""
