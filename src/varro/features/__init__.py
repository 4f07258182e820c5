"""From a document to counts of its features."""
