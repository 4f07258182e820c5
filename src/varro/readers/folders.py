"""Lists a folder's texts, and makes one work of them."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from varro.errors import VarroError
from varro.text import Form, Work

Offsets = NDArray[np.int64]

_SUFFIXES = {"", ".txt", ".text", ".md", ".docx", ".tess", ".xml", ".tei", ".conllu", ".conllup"}
_NOT_A_TEXT = re.compile(
    r"__cts__\.xml|(readme|licen[cs]e|copying|source|changelog|citation)(\.\w+)?", re.IGNORECASE
)
_NAMES_SHOWN = 8


def text_files(folder: str | os.PathLike[str]) -> list[Path]:
    """The texts in a folder and its subfolders, in natural order: book 2 before book 10."""
    return list(filter(_is_text, _visible_files(Path(folder))))


def folder_contents(folder: Path) -> tuple[list[Path], list[str]]:
    """A folder's texts, and a warning if it holds other files."""
    files = _visible_files(folder)
    texts = list(filter(_is_text, files))
    skipped = list(dict.fromkeys(path.name for path in files if not _is_text(path)))
    names = ", ".join(skipped[:_NAMES_SHOWN]) + ", ..." * (len(skipped) > _NAMES_SHOWN)
    if not texts:
        raise VarroError(
            f"The folder {folder} holds no .txt, .docx, .tess, .xml or .conllu file"
            + (f", only {names}." if skipped else ".")
        )
    return texts, [f"Skipped in {folder.resolve().name}, as not texts: {names}."] * bool(skipped)


def _is_text(path: Path) -> bool:
    known = path.suffix.lower() in _SUFFIXES or path.suffix[1:].isdigit()
    return known and path.is_file() and not _NOT_A_TEXT.fullmatch(path.name)


def _visible_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise VarroError(f"There is no folder named '{folder}'.")
    files, seen = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in seen:  # a link has led back here
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    return sorted(files, key=_natural_order)


def _natural_order(path: Path) -> list[list[str | int]]:
    return [
        [int(run) if i % 2 else run.casefold() for i, run in enumerate(re.split(r"(\d+)", part))]
        for part in (*path.parent.parts, path.stem, path.name)
    ]


def join_works(title: str, parts: Mapping[Path, Work], warnings: Sequence[str]) -> Work:
    """One work from files that share a vocabulary. Their paths are relative to the folder."""
    works = list(parts.values())
    languages = {work.language.name: path for path, work in parts.items()}
    if len(languages) > 1:
        raise VarroError(
            f"The folder {title} holds both Latin ({languages['latin']}) and Greek "
            f"({languages['greek']}), so it is not one text. Give one file, or --language."
        )
    forms: Counter[Form] = Counter()
    for work in works:
        forms[work.form] += len(work.word_ids)
    form = forms.most_common(1)[0][0]
    mixed = [f"The folder {title} holds both verse and prose; it is read as {form}."]
    offsets = np.cumsum([0, *(len(work.word_ids) for work in works)])
    marked = [work.sentence_starts for work in works if work.sentence_starts is not None]
    scansions = [work.scansion for work in works if work.scansion]
    treebanks = [work.treebank for work in works if work.treebank]
    return replace(
        works[0],
        title=title,
        author=works[0].author if len({work.author for work in works}) == 1 else None,
        form=form,
        refs=_unambiguous_refs(parts),
        lines=[line for work in works for line in work.lines],
        word_ids=np.concatenate([work.word_ids for work in works]),
        line_starts=_join_starts([work.line_starts for work in works], offsets),
        sentence_starts=_join_starts(marked, offsets) if len(marked) == len(works) else None,
        scansion=partial(_listed, scansions) if len(scansions) == len(works) else None,
        treebank=partial(_chained, treebanks) if len(treebanks) == len(works) else None,
        sources=tuple(w.sources[0]._replace(name=path.as_posix()) for path, w in parts.items()),
        set_aside=tuple(item for work in works for item in work.set_aside),
        warnings=(
            *warnings,
            *mixed * (len(forms) > 1),
            *(w for work in works for w in work.warnings),
        ),
        input_format=works[0].input_format if len({w.input_format for w in works}) == 1 else "text",
    )


def _chained(annotations: Sequence[Callable[[], Iterable[Any]]]) -> Iterator[Any]:
    return (item for annotation in annotations for item in annotation())


def _listed(annotations: Sequence[Callable[[], Iterable[Any]]]) -> list[Any]:
    return list(_chained(annotations))


def _join_starts(starts: Sequence[Offsets], offsets: Offsets) -> Offsets:
    shifted = [own[:-1] + offset for own, offset in zip(starts, offsets, strict=False)]
    return np.concatenate([*shifted, offsets[-1:]])


def _unambiguous_refs(parts: Mapping[Path, Work]) -> list[str]:
    """The files' own citations where each has its own books; otherwise under the file's name."""
    books = [{ref.partition(".")[0] for ref in work.refs} for work in parts.values()]
    if sum(map(len, books)) == len(set().union(*books)):
        return [ref for work in parts.values() for ref in work.refs]
    return [
        f"{name}.{ref}"
        for name, work in zip(_names(list(parts)), parts.values(), strict=True)
        for ref in work.refs
    ]


def _names(paths: list[Path]) -> list[str]:
    """``aen1.txt`` and ``aen2.txt`` as 1 and 2; other files by name, as one level of citation."""
    stems = [path.with_suffix("").as_posix() for path in paths]
    numbered = [re.fullmatch(r"(\D*?)0*(\d+)(\D*)", stem) for stem in stems]
    if all(numbered) and len({(found[1], found[3]) for found in numbered if found}) == 1:
        stems = [found[2] for found in numbered if found]
    if len({stem.casefold() for stem in stems}) < len(stems):
        stems = [path.as_posix() for path in paths]
    return [re.sub(r"[.,:\s]+", "_", stem) for stem in stems]
