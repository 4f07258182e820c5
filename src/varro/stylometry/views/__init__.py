"""Ways to look at a table of features."""
