"""Latin spelling, words, sentences, syllables and sounds."""
