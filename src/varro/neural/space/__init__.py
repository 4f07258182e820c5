"""``varro embeddings``: the space in which a network places syllables."""
