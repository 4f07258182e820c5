"""The metres: how they are written down, and the automaton that accepts their lines."""
