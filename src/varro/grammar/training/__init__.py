"""From a treebank to a tagger."""
