"""``varro attribute --model``, for a network."""
