"""The shaker, and the controller's end of the dice head. Loaded only by a table that has them."""
