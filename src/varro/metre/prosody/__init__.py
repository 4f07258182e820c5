"""How a word may be pronounced, whatever the metre: its syllables, quantities and junctions."""
