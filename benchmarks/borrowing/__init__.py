"""How well, and how fast, borrowed words are found."""
