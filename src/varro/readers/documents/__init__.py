"""Formats that lay text out on a page. Each gives a ``Page``, which is read as plain text."""
