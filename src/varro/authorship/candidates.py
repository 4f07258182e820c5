"""Turns the options that name candidates into a panel, and trains the user's own."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Unpack

import numpy as np

from varro.authorship.learning.counting import (
    Features,
    Units,
    count_units,
    in_common_columns,
    join,
)
from varro.authorship.learning.history import one_history
from varro.authorship.learning.profiles import CountedWork, Profiles, build_profiles, cut
from varro.authorship.learning.sets import STANDARD_WINDOW, UNIT, ProfileSet, sets_for
from varro.authorship.learning.storage import load_history, load_profiles
from varro.authorship.learning.trials import each_work, history_of, joined, trials_of, windows
from varro.authorship.learning.verdicts import error_rates
from varro.authorship.panel import Panel, among_foils, errors_of, shipped_authors, shipped_panel
from varro.catalogue.authors import same_author
from varro.document import Document
from varro.errors import VarroError
from varro.features.observation import PROSE, metre
from varro.features.tally import columns_in
from varro.metre.metres.definitions import shipped_repertoire
from varro.models import ModelFile
from varro.readers import Reading, TextSource, load_authors
from varro.support.arrays import Ints
from varro.support.cores import parallel_map
from varro.support.phrasing import some
from varro.text import Form, Passage
from varro.text.packed import PackedWork

Candidates = str | os.PathLike[str] | list[str] | None
Authors = Mapping[str, Mapping[str, Sequence[Passage]]]  # by author, then by work

# A feature that the shipped profiles lack is kept if it occurs this often, and at this rate.
_FEWEST_OCCURRENCES, _LOWEST_RATE = 4, 2e-5
_MOST_BLOCKS = 2048  # time grows with the cube of their number
_SAMPLE = 300  # lines, enough to show a text's metre
_STRAY = 0.05  # a metre with a smaller share of the candidates' lines is left out
_SECONDS_A_WORD = 3e-5


def choose_panel(
    text: Document,
    candidates: Candidates,
    model: ModelFile | None,
    author: str | None = None,
    **reading: Unpack[Reading],
) -> Panel:
    """``author`` is a candidate too, and wrote any of the candidates' texts that name no one."""
    given = [candidates] if isinstance(candidates, str | os.PathLike) else list(candidates or ())
    kinds = sets_of(text)
    if given and all(map(_is_text, given)):
        if model:
            raise VarroError("Give --model or your own texts as --candidates, not both.")
        overrides: Reading = {"language": reading.get("language"), "form": reading.get("form")}
        overrides["metres"] = reading.get("metres")
        return learn(load_authors(given, author, **overrides), kinds[0])[1]
    names = [name.strip() for its in given for name in str(its).split(",") if name.strip()]
    if model:
        panel = _saved_panel(model, kinds[0])
    else:  # an author who has a profile only in other metres is no mistake of the user's
        wanted = [author] if author else names
        known = (kind for kind in kinds if all(_knows(kind, name) for name in wanted))
        panel = shipped_panel(next(known, kinds[0]))
    return panel.narrowed(filter(None, [author, *names])) if names else panel


def sets_of(text: Document) -> list[ProfileSet]:
    """The sets that a text might be compared with, the fittest first."""
    metres = metre(text)
    words = np.bincount(metres.codes + 1, minlength=len(metres.names) + 1)[1:]
    return sets_for(text.passage.language, dict(zip(metres.names, words.tolist(), strict=True)))


def _knows(kind: ProfileSet, name: str) -> bool:
    return any(same_author(name, author) for author in shipped_authors(kind))


def _is_text(name: TextSource) -> bool:
    return not isinstance(name, str) or "/" in name or Path(name).expanduser().exists()


def _saved_panel(model: ModelFile, kind: ProfileSet) -> Panel:
    own = load_profiles(model)
    if (own.language, own.form) != (kind.language, kind.form):
        raise VarroError(
            f"The model {model.name} is of {own.kind}, and the text was read as "
            f"{kind.language.title()} {kind.form}. If that is wrong, give --language or --form."
        )
    panel = among_foils(own, shipped_panel(kind))
    rates, held_out = errors_of(model)
    return replace(
        panel,
        history=cache(partial(load_history, model)),
        error_rates=rates,
        held_out=held_out,
        models=[model, *panel.models],
        warnings=model.manifest.settings.get("warnings", ()),
    )


def set_for(authors: Authors) -> ProfileSet:
    """The set in the language and form of most of the texts."""
    kinds = Counter((book.language, book.form) for book in _books(authors))
    sample = max(_books(authors), key=lambda book: kinds[book.language, book.form])[:_SAMPLE]
    return sets_of(Document(sample))[0]


def learn(authors: Authors, kind: ProfileSet) -> tuple[Profiles, Panel]:
    """The profiles of the user's authors, and their panel, with its errors measured on them."""
    foils, form = shipped_panel(kind), kind.form
    authors, warnings = _of_kind(authors, kind.language, form)
    works, metres, features = _count(authors, kind, foils.profiles)
    bulk = {a: sum(w.units.sizes.sum() for w in works if w.author == a) for a in authors}
    _refuse_the_thin(bulk, form)
    blocks, places = cut(form, works)
    if len(blocks) > _MOST_BLOCKS:
        raise VarroError(
            f"The candidates' texts make over {_MOST_BLOCKS:,} blocks, at least one for each work. "
            "Choose fewer, or put short pieces together in a subfolder of their author's."
        )
    own = build_profiles(kind.language, form, metres, works, features)
    panel = _tested(among_foils(own, foils), own, works, places)
    warnings += panel.warnings
    held_out = "your candidates' works left out"
    if single := [author for author, titles in authors.items() if len(titles) == 1]:
        held_out = "parts of your candidates' texts left out"
        warnings.append(
            f"There is only one work by {', '.join(single)}, so Varro could test only on other "
            "parts of it. For a different work, expect more errors than that test shows."
        )
    return own, replace(panel, held_out=held_out, warnings=warnings, texts=list(_books(authors)))


def _tested(
    panel: Panel, own: Profiles, works: Sequence[CountedWork], places: Sequence[Ints]
) -> Panel:
    """With the history and the error rates of its own authors, whose blocks come last."""
    profiles, trials, histories = panel.profiles, [], []
    columns = {
        t: columns_in(own.traits[t].features, c.features) for t, c in profiles.traits.items()
    }
    metres = columns_in(own.metres, profiles.metres)

    def widened(units: Units) -> Units:
        counts = {trait: units.counts[trait] @ its for trait, its in columns.items()}
        return Units(units.sizes @ metres, counts, units.fingerprints)

    works = [work._replace(units=widened(work.units)) for work in works]
    foils = len(profiles.blocks) - len(own.blocks)
    places = [foils + place for place in places]
    for text in each_work(panel.scorer, works, places, own.authors):
        trials.append(trials_of(text, *windows(text, STANDARD_WINDOW[own.form])))
        histories.append(history_of(text, profiles, works[text.number].units, places[text.number]))
    history, tried = one_history(histories), joined(trials)
    history = replace(history, blocks=own.blocks, block=history.block - foils)
    rates = error_rates(tried, panel.rules.named(tried, panel.is_candidate, panel.head_start))
    return replace(panel, history=lambda: history, error_rates=rates)


def _count(
    authors: Authors, kind: ProfileSet, foils: Profiles
) -> tuple[list[CountedWork], list[str], Features]:
    """The works that have anything to count, in the metres that they commonly use."""
    books = list(_books(authors))
    metres = [PROSE]
    if kind.form == "verse":
        metres = list(dict.fromkeys(m.name for m in shipped_repertoire(kind.language).metres))
        own = (name for book in books if book.work.metres for name in metre(Document(book)).names)
        metres = list(dict.fromkeys([*metres, *own]))
    packed = {work: PackedWork(work) for work in dict.fromkeys(book.work for book in books)}
    tasks = [(packed[book.work], book.start, book.stop, metres) for book in books]
    words = sum(len(book.word_ids) for book in books)
    counted, features = in_common_columns(
        parallel_map(_count_book, tasks, "Counting", _SECONDS_A_WORD * words),
        max(_FEWEST_OCCURRENCES, int(_LOWEST_RATE * words)),
        {trait: counts.features for trait, counts in foils.traits.items()},
    )
    totals = sum(units.sizes.sum(0) for units in counted)
    used = np.isin(metres, kind.metres) & (totals > 0)
    if totals @ used < np.sum(totals) / 2:  # the foils' metres will not do
        used |= totals > _STRAY * np.sum(totals)
    works, in_turn = [], iter(counted)
    for author, own_works in authors.items():
        for title, its in own_works.items():
            units = join(list(islice(in_turn, len(its))))
            units = units._replace(sizes=units.sizes[:, used])
            if len(rows := np.flatnonzero(units.sizes.any(1))):
                works.append(CountedWork(author, title, "", units.take(rows)))
    return works, np.array(metres)[used].tolist(), features


def _count_book(task: tuple[PackedWork, int, int, Sequence[str]]) -> tuple[Units, Features]:
    packed, start, stop, metres = task
    text = Document(Passage(packed.unpack(), start, stop))
    return count_units(text, text.borrowings.borrowed, metres)


def _refuse_the_thin(sizes: Mapping[str, float], form: Form) -> None:
    """A little of the least allowed may be borrowed, or not scan."""
    for author, size in sizes.items():
        if size < STANDARD_WINDOW[form] / 2:
            raise VarroError(
                f"{author} has only {size:.0f} {UNIT[form]}s that Varro can use, too few for a "
                f"profile. Give at least {STANDARD_WINDOW[form]}; ten times that is much better."
            )


def _books(authors: Authors) -> Iterable[Passage]:
    return (book for works in authors.values() for books in works.values() for book in books)


def _of_kind(authors: Authors, language: str, form: Form) -> tuple[Authors, list[str]]:
    """Verse is compared with verse and prose with prose, in one language."""
    kept: dict[str, dict[str, Sequence[Passage]]] = {}
    for author, works in authors.items():
        for title, books in works.items():
            if alike := [book for book in books if (book.language, book.form) == (language, form)]:
                kept.setdefault(author, {})[title] = alike
    kind = f"{language.title()} {form}"
    if not kept:
        raise VarroError(
            f"The text was read as {kind}, and none of the candidates' texts is. Varro compares "
            "like with like. If it has misread them, give --language or --form."
        )
    used = set(_books(kept))
    others = [book.work.title for book in _books(authors) if book not in used]
    warnings = list(dict.fromkeys(w for book in _books(authors) for w in book.work.warnings))
    if others:
        warnings.append(f"Left out of the candidates, as not {kind}: {some(others, 8)}.")
    return kept, warnings
