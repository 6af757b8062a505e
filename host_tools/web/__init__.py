"""The pages that the host serves. None holds game logic: each shows what a table says."""
