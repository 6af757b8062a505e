"""The dealer's keypad and display."""
