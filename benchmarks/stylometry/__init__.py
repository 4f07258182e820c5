"""Features and distances."""
