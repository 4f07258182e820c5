"""Texts by name: the shipped catalogue, the user's shelf, and what passes between them."""

from varro.readers.library.listing import Listing, list_works
from varro.readers.library.texts import load_work

__all__ = ["Listing", "list_works", "load_work"]
