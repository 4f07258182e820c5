"""Scansion."""
