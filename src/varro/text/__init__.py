"""Texts as arrays: works, views of them, and their vocabulary."""

from varro.text.corpus import Corpus, Form, Passage, SetAside, Source, Supplement, Work
from varro.text.language import Language, LanguageName
from varro.text.vocabulary import Vocabulary
from varro.text.words import GREEK_LETTER, LACUNA, LACUNA_MARK, WORD

__all__ = [
    "GREEK_LETTER",
    "LACUNA",
    "LACUNA_MARK",
    "WORD",
    "Corpus",
    "Form",
    "Language",
    "LanguageName",
    "Passage",
    "SetAside",
    "Source",
    "Supplement",
    "Vocabulary",
    "Work",
]
