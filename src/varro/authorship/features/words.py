"""A passage's words as evidence: skeletons, sorted into function words, common words and names."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from varro.authorship.features.function_words import FUNCTION_WORDS
from varro.authorship.features.skeleton import skeletons
from varro.models import load_model, shipped, unpack_strings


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
    """Skeletons that editors print in lower case. The list, not a text's capitals, finds names."""
    model = load_model(shipped("common-words"), "word list")
    return frozenset(unpack_strings(model.arrays[language]))


def split_enclitics(forms: Sequence[str]) -> list[tuple[str, str]]:
    """The skeleton of each word without its -que, and the -que."""
    enclitics = [
        "-que"
        if len(bare) > 4 and bare.endswith("que") and bare not in FUNCTION_WORDS["latin"]
        else ""
        for bare in skeletons(forms)
    ]
    hosts = skeletons(
        form[:-3] if que else form for form, que in zip(forms, enclitics, strict=True)
    )
    return list(zip(hosts, enclitics, strict=True))


def classify(forms: Sequence[str], language: str) -> list[Word]:
    function, common = FUNCTION_WORDS[language], common_words(language)
    return [
        Word(host, "", que) if host in function else Word("", host if host in common else "", que)
        for host, que in split_enclitics(forms)
    ]
