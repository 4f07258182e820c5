"""A passage with its annotations, each made when an analysis first asks for it."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np

from varro.borrowing import Borrowings, find_borrowings
from varro.grammar import Tagging, read_tagging, tag_passage
from varro.metre import Scansion, scan_passage
from varro.metre.final_syllables import final_quantities
from varro.metre.macrons import Quantities, find_quantities
from varro.models import ModelFile
from varro.rhythm import Clausulae, find_clausulae
from varro.support.arrays import Ints
from varro.text import Language, Passage

Value = TypeVar("Value")


class Document:
    """Analyses that share a document scan and tag its passage once between them."""

    def __init__(self, passage: Passage, name: str = "") -> None:
        self.passage = passage
        self.name = name or passage.name
        self.cache: dict[object, Any] = {}  # for ``per_document``

    @property
    def language(self) -> Language:
        return self.passage.work.language

    @cached_property
    def _distinct(self) -> tuple[Ints, Ints, Ints]:
        return np.unique(self.passage.word_ids, return_index=True, return_inverse=True)

    @cached_property
    def forms(self) -> list[str]:
        """The distinct words, normalised."""
        return list(map(self.passage.work.vocabulary.forms.__getitem__, self._distinct[0].tolist()))

    @property
    def form_of_word(self) -> Ints:
        """For each word, an index into ``forms``."""
        return self._distinct[2]

    @cached_property
    def spellings(self) -> list[str]:
        """Each of ``forms`` as the text first spells it, in lower case."""
        string, spans = self.passage.string, self.passage.spans[self._distinct[1]]
        return [string[start:end].lower() for start, end in spans.tolist()]

    @cached_property
    def scansion(self) -> Scansion:
        return scan_passage(self.passage)

    @cached_property
    def tags(self) -> Tagging:
        return tag_passage(self.passage, quantities=lambda: final_quantities(self.scansion))

    @cached_property
    def unpunctuated_tags(self) -> Tagging:
        """Tags in which an editor's capitals and punctuation have had no say."""
        return tag_passage(self.passage, punctuation=False)

    @cached_property
    def quantities(self) -> Quantities:
        """Of each word as prose would have it, whatever the metre."""
        return find_quantities(self.passage, lambda: self.tags)

    @cached_property
    def unpunctuated_quantities(self) -> Quantities:
        """Quantities in which an editor's punctuation and spelling have had no say."""
        return find_quantities(self.passage, lambda: self.unpunctuated_tags, as_edited=False)

    @cached_property
    def clausulae(self) -> Clausulae:
        return find_clausulae(self.passage, self.quantities)

    @cached_property
    def borrowings(self) -> Borrowings:
        return find_borrowings(self.passage)

    @cached_property
    def own_tags(self) -> Tagging | None:
        """A CoNLL-U file's annotation."""
        return read_tagging(self.passage) if self.passage.work.treebank else None

    def has(self, annotation: str) -> bool:
        """Whether an annotation, such as ``"scansion"``, has been made."""
        return vars(self).get(annotation) is not None

    @property
    def models(self) -> list[ModelFile]:
        """The models behind the annotations that have been made, for a report's signature."""
        made, found = vars(self), []
        for name in ("scansion", "tags", "unpunctuated_tags", "borrowings"):
            found += [made[name].model] if name in made else []
        for name in ("quantities", "unpunctuated_quantities"):
            found += made[name].models if name in made else []
        return list({id(model): model for model in found if model}.values())


def per_document(function: Callable[[Document], Value]) -> Callable[[Document], Value]:
    """Keeps a function's result with the document, as the document keeps its own annotations."""

    @wraps(function)
    def cached(document: Document) -> Value:
        if function not in document.cache:
            document.cache[function] = function(document)
        return document.cache[function]

    return cached
