"""``varro explain --patterns``: what marks a poet off from the others."""
