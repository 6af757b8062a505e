"""The dice head's program and its pip reader. They run on the camera, not on the table."""
