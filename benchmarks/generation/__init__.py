"""Generated Latin."""
