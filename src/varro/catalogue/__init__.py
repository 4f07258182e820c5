"""What works there are, what they are called, and which of them the user has."""
