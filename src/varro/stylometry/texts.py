"""The texts of a study, each with a name of its own, an author and a work."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Unpack

from varro.catalogue.authors import author_and_work, usual_name
from varro.errors import VarroError
from varro.features.accents import marks_used, without_marks
from varro.languages import GREEK
from varro.readers import Reading, TextSource, load_authored, load_corpus
from varro.support.phrasing import some
from varro.text import Passage


@dataclass(frozen=True, eq=False)
class Item:
    """Whatever has a row in a table."""

    name: str
    author: str | None
    work: str
    label: str | None  # from a label file, or from the folder that holds it
    cells: Mapping[str, str] = field(default_factory=dict)  # its row in a label file, by heading

    @property
    def group(self) -> str:
        return self.label or self.author or self.work


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Item):
    passage: Passage
    path: Path | None

    @property
    def size(self) -> int:
        return len(self.passage.word_ids)


def entry(name: str) -> Item:
    """A row that is known by its name alone."""
    folder, _, title = unsampled(name).rpartition("/")
    author, work = author_and_work(title)
    if folder and not author:
        author = folder
    return Item(name, author and usual_name(author), work, None)


def unsampled(name: str) -> str:
    """The name of the text that a sample, such as ``Aeneid #3``, is from."""
    return re.sub(r" #\d+$", "", name)


def read_texts(sources: Sequence[TextSource], **reading: Unpack[Reading]) -> list[Text]:
    """Every text in the files and folders. They must be in one language."""
    if not sources:
        raise VarroError("Name the texts: files, or a folder of them.")
    authored = load_authored(sources, **reading)
    by_folder = len({text.author for text in authored}) > 1
    texts = []
    for author, work, passage, path in authored:
        if not len(passage.word_ids):
            raise VarroError(f"{passage.name} is empty: it has no Latin or Greek words.")
        label = author = author and usual_name(author)
        if path and path.suffix == ".tess":  # its name tells who wrote it, wherever it is kept
            named, work = author_and_work(path.stem)
            author = named or author
        label = label if by_folder else None
        name = passage.name if path or not passage.work.author else f"{author}/{passage.name}"
        texts.append(Text(name, author, work, label, passage=passage, path=path))
    return checked(texts)


def together(texts: Sequence[Text], warnings: list[str]) -> list[Text]:
    """Texts that were read apart, over one vocabulary."""
    corpus = load_corpus(text.passage for text in texts)
    joined = checked([replace(t, passage=p) for t, p in zip(texts, corpus, strict=True)])
    return accented_alike(joined, warnings)


def checked(texts: Sequence[Text]) -> list[Text]:
    """The texts under distinct names, if they share a language."""
    languages = sorted({text.passage.language for text in texts}, reverse=True)
    if len(languages) > 1:
        lists = " ".join(
            f"{name.title()}: {some([t.name for t in texts if t.passage.language == name], 3)}."
            for name in languages
        )
        raise VarroError(
            f"The texts are in mixed languages, whose features cannot be compared. {lists} "
            "Give one language at a time."
        )
    taken = Counter(text.name for text in texts)
    names = distinct(
        f"{text.path.absolute().parent.name}/{text.name}"
        if text.path and taken[text.name] > 1
        else text.name
        for text in texts
    )
    return [replace(text, name=name) for text, name in zip(texts, names, strict=True)]


def accented_alike(texts: Sequence[Text], warnings: list[str]) -> list[Text]:
    """If some of the texts lack accents or breathings, all are counted without them."""
    marks = [marks_used(text.passage) for text in texts]
    lacking = [text.name for text, its in zip(texts, marks, strict=True) if not all(its)]
    if lacking and texts[0].passage.work.language is GREEK:
        warnings.append(
            f"Accents and breathings are ignored, since they are missing from {some(lacking, 3)}. "
            "So ἡ, ἥ and ἤ are one word, which counts wherever any of them would."
        )
    if len(set(marks)) == 1:
        return list(texts)
    bare = without_marks([text.passage for text in texts])
    return [replace(text, passage=passage) for text, passage in zip(texts, bare, strict=True)]


def reading_warnings(texts: Sequence[Text]) -> list[str]:
    warnings = [
        warning if len(texts) == 1 or warning.startswith("Skipped") else f"{text.name}: {warning}"
        for text in texts
        for warning in text.passage.work.warnings
    ]
    more = [f"{len(warnings) - 5} more of these: `varro read` shows each text's."]
    return warnings if len(warnings) <= 6 else warnings[:5] + more


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after any that is already taken."""
    taken: dict[str, int] = {}
    for name in names:
        free = name
        while free in taken:
            taken[name] += 1
            free = f"{name} ({taken[name]})"
        taken[free] = 1
    return list(taken)
