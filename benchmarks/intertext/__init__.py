"""Search and echoes."""
