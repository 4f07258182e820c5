"""Makes one work of several: the files of a folder, or the books of an edition."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np

from varro.errors import VarroError
from varro.support.arrays import Ints
from varro.support.phrasing import listed
from varro.text import Form, Work


def join_files(title: str, parts: Mapping[Path, Work]) -> Work:
    """Each file keeps its own citations if it has its own books; otherwise its name goes first."""
    books = [{ref.partition(".")[0] for ref in work.refs} for work in parts.values()]
    clash = sum(map(len, books)) > len(set().union(*books))
    works = [
        cited_under(label if clash else "", named(work, path.as_posix()))
        for label, (path, work) in zip(_labels(list(parts)), parts.items(), strict=True)
    ]
    return join_works(title, works)


def cited_under(label: str, work: Work) -> Work:
    return replace(work, refs=[f"{label}.{ref}" for ref in work.refs]) if label else work


def named(work: Work, name: str) -> Work:
    """The work of one file, which signatures are to call ``name``."""
    return replace(work, sources=(work.sources[0]._replace(name=name),))


def join_works(title: str, works: Sequence[Work]) -> Work:
    """One work from several that share a vocabulary."""
    languages = {work.language.name: work.sources[0].name for work in works}
    if len(languages) > 1:
        both = listed(f"{name.title()} ({file})" for name, file in languages.items())
        raise VarroError(
            f"'{title}' holds both {both}, so it is not one text. Give one file, or --language."
        )
    forms: Counter[Form] = Counter()
    for work in works:
        forms[work.form] += len(work.word_ids)
    form = forms.most_common(1)[0][0]
    warnings = list(dict.fromkeys(warning for work in works for warning in work.warnings))
    if len(forms) > 1:
        warnings.insert(0, f"'{title}' holds both verse and prose; it is read as {form}.")
    offsets = np.cumsum([0, *(len(work.word_ids) for work in works)])
    own_lines = [work.lines for work in works]
    marked = [work.sentence_starts for work in works if work.sentence_starts is not None]
    scansions = [work.scansion for work in works if work.scansion]
    treebanks = [work.treebank for work in works if work.treebank]
    return replace(
        works[0],
        title=title,
        author=works[0].author if len({work.author for work in works}) == 1 else None,
        form=form,
        refs=[ref for work in works for ref in work.refs],
        lines=list(chain(*own_lines)),
        word_ids=np.concatenate([work.word_ids for work in works]),
        line_starts=_join_starts([work.line_starts for work in works], offsets),
        sentence_starts=_join_starts(marked, offsets) if len(marked) == len(works) else None,
        scansion=partial(_listed, scansions) if len(scansions) == len(works) else None,
        treebank=partial(_chained, treebanks) if len(treebanks) == len(works) else None,
        sources=tuple(source for work in works for source in work.sources),
        set_aside=tuple(
            item._replace(line=item.line + first)
            for work, first in zip(works, accumulate(map(len, own_lines), initial=0), strict=False)
            for item in work.set_aside
        ),
        counted=[flag for work in works for flag in work.counted or [False] * len(work.lines)],
        warnings=tuple(warnings),
        input_format=works[0].input_format if len({w.input_format for w in works}) == 1 else "text",
    )


def _chained(annotations: Sequence[Callable[[], Iterable[Any]]]) -> Iterator[Any]:
    return (item for annotation in annotations for item in annotation())


def _listed(annotations: Sequence[Callable[[], Iterable[Any]]]) -> list[Any]:
    return list(_chained(annotations))


def _join_starts(starts: Sequence[Ints], offsets: Ints) -> Ints:
    shifted = [own[:-1] + offset for own, offset in zip(starts, offsets, strict=False)]
    return np.concatenate([*shifted, offsets[-1:]])


def _labels(paths: list[Path]) -> list[str]:
    """``aen1.txt`` and ``aen2.txt`` as 1 and 2; other files by name, as one level of citation."""
    stems = [path.with_suffix("").as_posix() for path in paths]
    numbered = [re.fullmatch(r"(\D*?)0*(\d+)(\D*)", stem) for stem in stems]
    if all(numbered) and len({(found[1], found[3]) for found in numbered if found}) == 1:
        stems = [found[2] for found in numbered if found]
    if len({stem.casefold() for stem in stems}) < len(stems):
        stems = [path.as_posix() for path in paths]
    return [re.sub(r"[.,:\s]+", "_", stem) for stem in stems]
