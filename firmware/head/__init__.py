"""The dice head's own program. It runs on the camera, not on the table's controller."""
