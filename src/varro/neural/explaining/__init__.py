"""``varro explain``: maps of a passage, and tests of their faithfulness."""
