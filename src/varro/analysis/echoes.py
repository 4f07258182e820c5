"""A text's echoes, where they can be had in a few seconds and with no download."""

from collections.abc import Sequence
from typing import NamedTuple

from varro.document import Document
from varro.errors import VarroError
from varro.intertext.echoing.command import echoes_report, index_of_sources
from varro.intertext.index.cache import index_of, seconds_to_index, unindexed
from varro.intertext.index.texts import library_texts
from varro.readers import TextSource
from varro.report import Report
from varro.support.phrasing import counted

_MOST_WORDS, _MOST_LIBRARY_WORDS = 10_000, 10_000_000
_MOST_SECONDS = 2  # of indexing


class Echoes(NamedTuple):
    report: Report | None
    note: str = ""  # why there are none, or not all, and how to get them


def find_echoes(document: Document, sources: TextSource | Sequence[TextSource]) -> Echoes:
    """Of the ``sources``, however long that takes; or with none, of the library."""
    if sources:
        index = index_of_sources(sources, document.passage.language)
        return Echoes(echoes_report(document, index, top=1, named=True))
    try:
        return _in_library(document)
    except VarroError as error:  # a damaged library, too, spoils only this part of the analysis
        return Echoes(None, f"Echoes of other works were not looked for. {error}")


def _in_library(document: Document) -> Echoes:
    language = document.passage.language
    nothing_to_compare = VarroError(
        f"Your library has no other {language.title()}: download some works, or name --sources."
    )
    if not (texts := [text for text in library_texts() if text.language in ("", language)]):
        raise nothing_to_compare
    if len(document.passage.word_ids) > _MOST_WORDS:
        raise VarroError("In so long a text that takes a while: run `varro echoes`.")

    waiting = unindexed(texts, annotated=True)
    is_slow = seconds_to_index(waiting, annotated=True) > _MOST_SECONDS
    later = {text.key for text in waiting if is_slow}
    index = index_of([text for text in texts if text.key not in later], True, language)
    if sum(part.words[work] for part, work, _ in index.works()) > _MOST_LIBRARY_WORDS:
        raise VarroError("In so large a library that takes a while: run `varro echoes`.")

    report = echoes_report(document, index, top=1, named=False) if index.parts else None
    remedy = f"Your library has {counted(len(later), 'work')} to index: run `varro library index`."
    if not (report and report.summary["sources"]):
        raise VarroError(remedy) if later else nothing_to_compare
    return Echoes(report, remedy if later else "")
