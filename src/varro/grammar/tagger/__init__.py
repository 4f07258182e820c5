"""A trained tagger: what it knows of each form, and the network that reads them in context."""
