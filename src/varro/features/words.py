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
    """Each word folded, without its -que, and the -que."""
    enclitics = [
        "-que"
        if len(bare) > 4 and bare.endswith("que") and bare not in language.function_words
        else ""
        for bare in language.fold(forms)
    ]
    hosts = language.fold(
        form[:-3] if que else form for form, que in zip(forms, enclitics, strict=True)
    )
    return list(zip(hosts, enclitics, strict=True))


def classify(forms: Sequence[str], language: Language) -> list[Word]:
    function, common = language.function_words, common_words(language.name)
    return [
        Word(host, "", que) if host in function else Word("", host if host in common else "", que)
        for host, que in split_enclitics(forms, language)
    ]
