"""From texts to what a network reads: scanned syllables, grids, and blocks of lines."""
