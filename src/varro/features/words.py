"""A passage's words as evidence: folded, and sorted into function words, common words and names."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from varro.models import load_model, shipped, unpack_strings
from varro.text import Language


class Word(NamedTuple):
    """A name, or a word that Varro does not know, has neither ``function`` nor ``content``."""

    function: str
    content: str
    enclitic: str

    @property
    def letters(self) -> str:
        return self.function or self.content


@cache
def common_words(language: str) -> frozenset[str]:
    """Folded words that editors print in lower case. This, not a text's capitals, finds names."""
    model = load_model(shipped("common-words"), "word list")
    return frozenset(unpack_strings(model.arrays[language]))


def split_enclitics(forms: Sequence[str], language: Language) -> list[tuple[str, str]]:
    """Each word folded, without any enclitic, and the enclitic. Function words stay whole."""
    parts = [
        (form, "") if folded in language.function_words else language.split_enclitic(form)
        for form, folded in zip(forms, language.fold(forms), strict=True)
    ]
    hosts = language.fold(host for host, _ in parts)
    return [(host, end and f"-{end}") for host, (_, end) in zip(hosts, parts, strict=True)]


def classify(forms: Sequence[str], language: Language) -> list[Word]:
    function, common = language.function_words, common_words(language.name)
    return [
        Word(host, "", end) if host in function else Word("", host if host in common else "", end)
        for host, end in split_enclitics(forms, language)
    ]
