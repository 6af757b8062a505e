"""The command language of scripts, the console, the host and the keypad's forms."""
