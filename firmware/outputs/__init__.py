"""What the table shows: the LED markers, and records put into words."""
