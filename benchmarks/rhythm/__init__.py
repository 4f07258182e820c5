"""Macrons and prose rhythm."""
