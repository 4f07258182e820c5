"""Texts as arrays: works, views of them, and their vocabulary."""

from varro.text.corpus import Corpus, Form, Language, Passage, SetAside, Source, Work
from varro.text.vocabulary import LACUNA_MARK, WORD, Vocabulary

__all__ = [
    "LACUNA_MARK",
    "WORD",
    "Corpus",
    "Form",
    "Language",
    "Passage",
    "SetAside",
    "Source",
    "Vocabulary",
    "Work",
]
