"""The syllable networks."""
