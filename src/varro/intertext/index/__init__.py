"""A cache of texts as arrays, with each word's lemma, grammar and place in the verse."""
