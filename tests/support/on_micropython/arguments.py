"""Input for programs that run on MicroPython, which dies of an argument over 255 bytes long."""

import json


def read_json(path):
    with open(path) as file:
        return json.load(file)
