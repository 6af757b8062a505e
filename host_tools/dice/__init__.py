"""Runs the pip reader on photos: reading, calibration, scoring, and rendered frames."""
