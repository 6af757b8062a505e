"""Stands in for Blinka's GPIO."""


class Direction:
    OUTPUT = "output"


class DigitalInOut:
    def __init__(self, pin):
        self.name = pin

    def deinit(self):
        pass
