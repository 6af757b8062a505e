"""Reports the firmware's HMAC of each line of a file: a key and a message, in hex."""

import json
import sys

from firmware.mac import Mac

with open(sys.argv[1]) as file:
    pairs = [[bytes.fromhex(word) for word in line.split()] for line in file]
print(json.dumps([Mac(key).of(message).hex() for key, message in pairs]), file=sys.stderr)
