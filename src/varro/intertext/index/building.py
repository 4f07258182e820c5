"""From passages to the file of a segment."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import save

from varro.intertext.index.dictionary import dictionary_arrays
from varro.intertext.index.segment import COMMA, STOP
from varro.intertext.index.tables import string_arrays
from varro.intertext.terms import FEET, PLACE_BITS, grammar_bits
from varro.languages import LANGUAGES, normalise
from varro.report import sign
from varro.support.arrays import Array, Ints
from varro.text import Form, LanguageName, Passage
from varro.text.ragged import changes, numbered, offsets, renumber, sort_with_places
from varro.text.runs import word_hashes

if TYPE_CHECKING:
    from varro.document import Document

SHORTEST_CLAUSE, LONGEST_UNIT = 4, 16  # words
_SLIGHT = ("ADP", "AUX", "CCONJ", "DET", "PART")
_grammar_bits = cache(grammar_bits)


@dataclass
class Column:
    """A value for each word or line, as a number in a table of the distinct values."""

    table: Sequence[str | int]
    numbers: Ints

    @classmethod
    def constant(cls, value: str | int, length: int) -> "Column":
        return cls([value], np.zeros(length, np.int32))

    @classmethod
    def join(cls, columns: Sequence["Column"]) -> "Column":
        table, numbers = numbered(chain.from_iterable(column.table for column in columns))
        starts = offsets(np.array([len(column.table) for column in columns]))
        parts = (numbers[at:][c.numbers] for at, c in zip(starts, columns, strict=False))
        return cls(table, np.concatenate(list(parts)))


class EncodedWork:
    """One work's share of a segment. It is made in a worker process, and holds no passage."""

    def __init__(
        self, key: str, passage: Passage, annotated: bool, document: "Document | None" = None
    ) -> None:
        self.key = key
        self.kind: tuple[LanguageName, Form, bool] = passage.language, passage.form, annotated
        self.length = length = len(passage.word_ids)
        self.refs, self.line_starts = list(passage.refs), passage.line_starts
        self.lines, self.lines_before = list(passage.lines), passage.start
        content = np.frombuffer(passage.string.encode(errors="replace"), np.uint8)
        self.offsets = np.flatnonzero(content & 0xC0 != 0x80)[passage.spans[:, 0]]  # in UTF-8
        self.pauses = _pauses(passage)
        self.unit_starts = _units(passage, self.pauses)

        used, numbers = renumber(passage.word_ids)
        self.forms = Column([passage.work.vocabulary.forms[n] for n in used.tolist()], numbers)
        self.lemmas, self.tags = Column.constant("", length), Column.constant(0, length)
        self.metres = Column.constant("", len(passage))
        self.place_bits = np.zeros(length, np.uint16)
        self.metrical_place = np.full(length, -1, np.int8)
        models = []
        if annotated and length:
            from varro.document import Document  # which a search of a built index never needs

            document = document or Document(passage)
            self._annotate(document)
            models = document.models
        signature = sign("", [passage], models=models)
        self.about = {
            "warnings": passage.work.warnings,
            **{part: signature[part] for part in ("inputs", "models")},
        }

    def _annotate(self, document: "Document") -> None:
        passage, tags = document.passage, document.tags
        # Of two words written as one the weightier stands for both: virumque, κἀγώ.
        ranked = np.argsort(2 * tags.hosts + tags.has(*_SLIGHT), kind="stable")
        own = ranked.take(np.searchsorted(tags.hosts, np.arange(self.length)), mode="clip")
        lemmas, numbers = numbered(tags.lemmas[own].tolist())
        self.lemmas = Column([normalise(lemma) for lemma in lemmas], numbers)
        used, numbers = renumber(tags.tag_ids[own])
        self.tags = Column([_grammar_bits(tags.tag_table[n].marks) for n in used], numbers)
        if passage.form == "verse":
            scansion = document.scansion
            self.metres = Column(*numbered(scansion.metre))
            self.metrical_place = scansion.words.place.clip(max=127).astype(np.int8)
            syllables, bits = scansion.syllables, self.place_bits
            opens = changes(scansion.verse[passage.line_of_word])
            bits[opens] |= PLACE_BITS["start"]
            bits[np.roll(opens, -1)] |= PLACE_BITS["end"]
            bits[syllables.word[scansion.main_caesura]] |= PLACE_BITS["caesura"]
            bits[scansion.words.elided] |= PLACE_BITS["elided"]
            first = changes(syllables.word)
            for foot in range(FEET):
                words = syllables.word[first & (syllables.foot == foot)]
                bits[words] |= PLACE_BITS[f"foot-{foot + 1}"]


def _pauses(passage: Passage) -> Ints:
    """The strongest punctuation after each word."""
    characters = np.frombuffer(passage.string.encode("utf-32-le", "replace"), np.uint32)
    strengths = np.zeros(len(characters), np.int8)
    for marks, pause in (",—–", COMMA), (".;:?!·\u0387\u037e", STOP):
        strengths[np.isin(characters, [*map(ord, marks)])] = pause
    return np.maximum.reduceat(strengths, passage.spans[:, 0])


def _units(passage: Passage, pauses: Ints) -> Ints:
    """The first word of each verse, or of each clause of prose. Long ones are cut evenly."""
    starts = np.unique(passage.line_starts).tolist()
    if passage.form == "prose":
        in_lines, starts = set(starts), [0]
        for pause in np.union1d(np.flatnonzero(pauses) + 1, passage.line_starts)[1:].tolist():
            if pause in in_lines or pause - starts[-1] >= SHORTEST_CLAUSE:
                starts.append(pause)
    cuts = (
        start + (stop - start) * part // parts
        for start, stop in pairwise(starts)
        for parts in [-((start - stop) // LONGEST_UNIT)]
        for part in range(parts)
    )
    return np.fromiter(cuts, np.int64)


def build_segment(works: Sequence[EncodedWork]) -> bytes:
    """The works must be of one kind."""
    name, form, annotated = works[0].kind
    language = LANGUAGES[name]
    forms, lemmas, tags, metres = (
        Column.join([getattr(work, column) for work in works])
        for column in ("forms", "lemmas", "tags", "metres")
    )
    form_list, lemma_list = list(map(str, forms.table)), list(map(str, lemmas.table))
    triples = (forms.numbers * len(lemma_list) + lemmas.numbers) * len(tags.table) + tags.numbers
    ordered, postings = sort_with_places(triples)
    is_new = changes(ordered)
    analyses = np.empty(len(triples), np.int32)
    analyses[postings] = np.cumsum(is_new) - 1
    examples = postings[is_new]

    starts = offsets(np.array([work.length for work in works]))
    first_lines = offsets(np.array([len(work.refs) for work in works]))
    lines = string_arrays("lines", chain.from_iterable(work.lines for work in works))
    text_starts = lines["lines.starts"][first_lines]

    def joined(parts: list[Array], shifts: Array) -> Array:
        return np.concatenate([part + shift for part, shift in zip(parts, shifts, strict=False)])

    numbers: dict[str, Array] = {
        "work_starts": starts,
        "first_lines": first_lines,
        "lines_before": np.array([work.lines_before for work in works]),
        "line_starts": np.append(joined([w.line_starts[:-1] for w in works], starts), starts[-1]),
        "unit_starts": np.append(joined([w.unit_starts for w in works], starts), starts[-1]),
        "analyses": analyses,
        "form_of": forms.numbers[examples],
        "lemma_of": lemmas.numbers[examples],
        "postings": postings,
        "posting_starts": np.append(np.flatnonzero(is_new), len(postings)),
    }
    arrays: dict[str, Array] = {
        **{name: array.astype(np.int32) for name, array in numbers.items()},
        "offsets": joined([work.offsets for work in works], text_starts).astype(np.uint32),
        "tag_of": tags.numbers[examples].astype(np.uint16),
        "grammar_bits": np.array(tags.table, np.int64),
        "pauses": np.concatenate([work.pauses for work in works]),
        "place_bits": np.concatenate([work.place_bits for work in works]),
        "metrical_place": np.concatenate([work.metrical_place for work in works]),
        "line_metre": metres.numbers.astype(np.uint16),
        "form_hashes": word_hashes(language.fold(form_list)).view(np.int64),
        **lines,
        **string_arrays("refs", chain.from_iterable(work.refs for work in works)),
        **string_arrays("about_works", (json.dumps(work.about) for work in works)),
        **string_arrays("metres", map(str, metres.table)),
        **dictionary_arrays("forms", form_list, language, with_hosts=True),
        **dictionary_arrays("lemmas", lemma_list, language),
    }
    keys = [work.key for work in works]
    about = {"keys": keys, "language": name, "form": form, "annotated": annotated}
    return save(arrays, {"varro": json.dumps(about)})
