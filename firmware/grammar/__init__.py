"""Each family of games has its own commands here. A table loads only its own."""
