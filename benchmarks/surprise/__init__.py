"""Surprise."""
