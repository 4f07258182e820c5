"""The three networks, and a trained one with its calibration and its file."""
