"""The Unix port of MicroPython, which runs the simulator and the pip reader on the host."""
