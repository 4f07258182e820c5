"""Turns the options that name candidates into a panel, and trains the user's own."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from varro.authorship.learning.blocks import build_profiles, cut
from varro.authorship.learning.counting import WORDS_IN_UNIT, Authors, count_works
from varro.authorship.learning.history import History, record_history
from varro.authorship.learning.profiles import STANDARD_WINDOW, UNIT, Profiles, size_of
from varro.authorship.learning.trials import in_thirds, trials_of
from varro.authorship.learning.verdicts import error_rates
from varro.authorship.panel import Panel, among_foils, recorded_errors, shipped_panel
from varro.errors import VarroError
from varro.features.tally import Tally, tally
from varro.models import ModelFile
from varro.readers import Reading, TextSource, load_authors
from varro.support.phrasing import some
from varro.text import Form, Passage

Candidates = str | os.PathLike[str] | list[str] | None

# A feature that the shipped profiles lack is kept if it occurs this often, and at this rate.
_FEWEST_OCCURRENCES, _LOWEST_RATE = 4, 2e-5
_MOST_BLOCKS = 2048  # a history numbers them in half precision
_SAMPLE = 300  # lines, enough to show a text's metre


def choose_panel(
    found: Tally,
    candidates: Candidates,
    model: ModelFile | None,
    author: str | None = None,
    **reading: Unpack[Reading],
) -> Panel:
    """``author`` is taken to have written any of the candidates' files that name no one."""
    text = found.text.passage
    varros = shipped_panel(text.language, found.units.metres)
    names = [candidates] if isinstance(candidates, str | os.PathLike) else list(candidates or ())
    if names and all(map(_is_path, names)):
        if model:
            raise VarroError("Give --model or a folder of --candidates, not both.")
        overrides: Reading = {"language": reading.get("language"), "form": reading.get("form")}
        overrides["metres"] = reading.get("metres")
        return learn(load_authors(names, author, **overrides), varros)[1]
    panel = _saved_panel(model, varros) if model else varros
    split = [name.strip() for given in names for name in str(given).split(",") if name.strip()]
    return panel.narrowed(split) if split else panel


def _is_path(name: TextSource) -> bool:
    return not isinstance(name, str) or "/" in name or Path(name).expanduser().exists()


def _saved_panel(model: ModelFile, foils: Panel) -> Panel:
    own = Profiles.from_model(model)
    if own.kind != foils.profiles.kind:
        raise VarroError(
            f"The model {model.name} is of {own.kind}, and the text was read as "
            f"{foils.profiles.kind}. If that is wrong, give --language or --form."
        )
    panel = among_foils(own, foils)
    rates, held_out = recorded_errors(model)
    return replace(
        panel,
        history=History.from_model(model, own),
        error_rates=rates,
        held_out=held_out,
        models=[model, *panel.models],
        warnings=model.manifest.settings.get("warnings", ()),
    )


def foils_for(authors: Authors) -> Panel:
    """Varro's own authors in the language and form of most of the texts."""
    kinds = Counter((book.language, book.form) for book in _books(authors))
    sample = max(_books(authors), key=lambda book: kinds[book.language, book.form])[:_SAMPLE]
    return shipped_panel(sample.language, tally(sample, WORDS_IN_UNIT).units.metres)


def learn(authors: Authors, foils: Panel) -> tuple[Profiles, Panel]:
    """The profiles of the user's authors, and their panel, with its errors measured on them."""
    language, form = foils.profiles.language, foils.profiles.form
    authors, warnings = _of_kind(authors, language, form)
    _refuse_the_thin(authors, form)
    wanted = {name: counts.features for name, counts in foils.profiles.channels.items()}
    words = sum(len(book.word_ids) for book in _books(authors))
    works = count_works(authors, max(_FEWEST_OCCURRENCES, int(_LOWEST_RATE * words)), wanted)
    if len(cut(form, works)[0]) > _MOST_BLOCKS:
        raise VarroError(
            f"The candidates' texts make over {_MOST_BLOCKS:,} blocks, at least one for each work. "
            "Choose fewer, or put short pieces together in a subfolder of their author's."
        )
    own = build_profiles(language, form, works)
    panel = among_foils(own, foils)
    left_out = list(in_thirds(panel.profiles, works))
    trials = trials_of(left_out, panel.profiles.authors)
    named = panel.rules.named(trials, panel.is_candidate)
    warnings += panel.warnings
    held_out = "your candidates' works left out"
    if single := [author for author, titles in authors.items() if len(titles) == 1]:
        held_out = "parts of your candidates' texts left out"
        warnings.append(
            f"There is only one work by {', '.join(single)}, so Varro could test only on other "
            "parts of it. For a different work, expect more errors than that test shows."
        )
    return own, replace(
        panel,
        history=record_history(form, works, left_out),
        error_rates=error_rates(trials, named),
        held_out=held_out,
        warnings=warnings,
        texts=list(_books(authors)),
    )


def _refuse_the_thin(authors: Authors, form: Form) -> None:
    for author, works in authors.items():
        size = sum(map(size_of, _books({author: works})))
        if size < STANDARD_WINDOW[form]:
            raise VarroError(
                f"{author} has only {size} {UNIT[form]}s, too few for a profile. Give at least "
                f"{STANDARD_WINDOW[form]}; ten times that serves much better."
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
