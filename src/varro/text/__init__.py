"""Texts as arrays: works, views of them, and their vocabulary."""

from varro.text.corpus import Corpus, Form, Language, Passage, SetAside, Source, Work
from varro.text.vocabulary import WORD, Vocabulary

__all__ = [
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
