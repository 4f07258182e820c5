"""The ``library`` command: listing, downloading and adding works."""

from varro.library.command import library

__all__ = ["library"]
