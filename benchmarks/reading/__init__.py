"""Readers and the library."""
