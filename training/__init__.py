"""Rebuilds the shipped models. Run each from the checkout, as ``python -m training.NAME``."""
