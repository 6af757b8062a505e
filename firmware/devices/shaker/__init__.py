"""The shaker, and the table's end of the dice head. Loaded only by a table that has them."""
