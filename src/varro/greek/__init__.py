"""Greek spelling, sentences and syllables."""
