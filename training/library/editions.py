"""Describes a work's editions, and ranks them."""

from collections.abc import Sequence

from training.library import facts
from training.library.damage import WordList
from training.library.identity import FoundWork, book_of, length
from training.library.survey import Copy
from varro.catalogue.entries import Edition
from varro.catalogue.names import label
from varro.text.citations import cite_range

_COMPLETE = 0.9  # of the words of the fullest edition
_WELL_CITED = 0.7  # of the lines have a citation of their own


def ranked_editions(work: FoundWork, words: WordList) -> list[Edition]:
    """Whole editions first; then the undamaged, those with the usual citations, the cleanest."""
    ranked = []
    for copies in work.editions:
        edition, refs = _cited(work.id, copies)
        known = facts("collections")["flaws"].get(f"{edition.collection}:{work.id}", "")
        grave = [_shortfall(copies, work), words.damage(copies, work)]
        slight = [known, _repeated_citations(refs), words.blemishes(copies, work)]
        rank = *map(bool, grave), not copies[0].is_cited, *map(bool, slight)
        ranked.append((rank, edition._replace(flaw=next(filter(None, grave + slight), ""))))
    return [edition for _, edition in sorted(ranked, key=lambda pair: pair[0])]


def _shortfall(copies: Sequence[Copy], work: FoundWork) -> str:
    lengths = (length(e) * (1 if e[0].is_cited else _COMPLETE) for e in work.editions)
    share = length(copies) / max(lengths)  # plain text may count headings and other works' lines
    return (
        f"has only about {share:.0%} of the words of the fullest edition"
        if share < _COMPLETE
        else ""
    )


def _repeated_citations(refs: Sequence[str]) -> str:
    return "gives one citation to several lines" if len(set(refs)) < _WELL_CITED * len(refs) else ""


def _cited(id_: str, copies: Sequence[Copy]) -> tuple[Edition, list[str]]:
    """The edition, with a label for each file if their citations clash; and its citations."""
    strays = (
        facts("collections")["strays"].get(id_, ())
        if copies[0].collection.startswith("tess")
        else ()
    )
    files = [copy.file for copy in copies]
    refs = [ref for copy in copies for ref in copy.refs if ref.split(".")[0] not in strays]
    if len({copy.refs[0] for copy in copies}) < len(copies):  # each begins again from 1
        books = [book_of(copy.stem) for copy in copies]
        if len(set(books)) < len(books):
            books = [label(copy.stem) for copy in copies]
        files = [file._replace(label=book) for file, book in zip(files, books, strict=True)]
        refs = [f"{book}.{ref}" for book, c in zip(books, copies, strict=True) for ref in c.refs]
    return Edition(copies[0].collection, files, cite_range(refs[0], refs[-1]), strays=strays), refs
