"""`varro survey`."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Unpack

import numpy as np

from varro.catalogue.authors import canonical_author
from varro.errors import VarroError
from varro.generation.corpus import style_of
from varro.generation.generating import generate
from varro.generation.questionnaire.answers import UNRECOGNISABLE
from varro.generation.questionnaire.passages import (
    Item,
    Length,
    controls,
    generated_item,
    read_json,
)
from varro.generation.questionnaire.scoring import score
from varro.generation.transformer.model import shipped_generator
from varro.readers import Reading, TextSource, load_authors
from varro.report import Report, Table, sign
from varro.report.files import check_writable
from varro.support.atomic import write_atomically
from varro.support.options import MOST_SEED, check_range, chosen_seed
from varro.support.progress import track
from varro.text import Passage

File = str | os.PathLike[str]
_OPEN_ALIKE = "Several passages open alike, which gives them away as generated."


def survey(
    *texts: TextSource,
    generated: Sequence[File] | None = None,
    samples: int = 2,
    lines: int = 6,
    words: int = 50,
    page: File = "survey.html",
    key: File = "survey-key.json",
    answers: Sequence[File] | None = None,
    seed: int | None = None,
    **reading: Unpack[Reading],
) -> Report:
    """Make a blind survey of generated and genuine passages or, with --answers, score it.

    Args:
        texts: Genuine works by two authors or more, for the controls: a subfolder each, or files
            named Author_Title.
        generated: Results of `varro generate -o FILE.json`, from any back end. By default,
            Varro's own model writes as many passages as there are controls.
        samples: How many genuine passages to show of each author.
        lines: The length of a passage of verse.
        words: The length of a passage of prose.
        page: The questionnaire to write, for your readers.
        key: The key to write and keep to yourself, or to score by.
        answers: The files that readers saved from the page; or a spreadsheet with a row for each
            answer, under the headings reader, passage, author, ancient and comment.
        seed: Fixes the passages and their order.
    """
    if answers:
        if texts or generated:
            raise VarroError("To score a survey, give only --answers and --key.")
        return score(key, _listed(answers))
    for name, value, most in (
        ("samples", samples, 100),
        ("lines", lines, 200),
        ("words", words, 2000),
    ):
        check_range(name, value, 1, most)
    seed = chosen_seed(seed)
    _check_new(page, key)
    works = {
        canonical_author(author): [passage for books in titles.values() for passage in books]
        for author, titles in load_authors(texts, **reading).items()
    }
    if len(works) < 2:
        raise VarroError("A survey needs genuine texts by at least two authors, for its controls.")

    random, length = np.random.default_rng(seed), Length(lines, words)
    genuine = [
        pair for name in works for pair in controls(name, works[name], samples, length, random)
    ]
    items = [item for item, _ in genuine]
    if generated:
        items += [generated_item(read_json(file), str(file), length) for file in _listed(generated)]
    else:
        _check_imitable(works)
        models = track(genuine, "Writing imitations")
        items += [_imitation(item.author, source, length, random) for item, source in models]
    if missing := sorted({item.author for item in items} - set(works)):
        raise VarroError(f"Add genuine texts by {', '.join(missing)}: every author needs controls.")
    items = [items[index] for index in random.permutation(len(items))]
    _write(items, page, key)

    counts = Counter(item.source for item in items)
    openings = Counter(tuple(item.text.split()[:3]) for item in items)
    return Report(
        "A blind survey",
        f"Wrote {len(items)} passages to {page}, for your readers. Keep {key} from them. "
        f'Then score the files that they send back: varro survey --key "{key}" --answers FILE...',
        {"page": str(page), "key": str(key), "passages": len(items)},
        [Table("sources", {"source": list(counts), "passages": list(counts.values())})],
        sign("survey", [p for books in works.values() for p in books], length._asdict(), seed=seed),
        [_OPEN_ALIKE] if max(openings.values()) > 1 else [],
    )


def _listed(files: Sequence[File] | File) -> Sequence[File]:
    return [files] if isinstance(files, str | os.PathLike) else files


def _check_imitable(authors: Iterable[str]) -> None:
    known = shipped_generator().file.manifest.settings["authors"]
    if unknown := [author for author in authors if author not in known]:
        raise VarroError(
            f"Varro's own model cannot imitate {', '.join(unknown)}, only {', '.join(known)}. "
            "Teach it with `varro train generator`, and give what it writes as --generated."
        )


def _check_new(page: File, key: File) -> None:
    if check_writable(page) == check_writable(key):
        raise VarroError("The page and the key must be two files.")
    for option, file in (("key", key), ("page", page)):
        if Path(file).expanduser().exists():
            raise VarroError(
                f"{file} exists already, and may belong to a survey in progress. "
                f"Remove it, or choose another name with --{option}."
            )


def _imitation(author: str, like: Passage, length: Length, random: np.random.Generator) -> Item:
    style, seed = style_of(like), int(random.integers(MOST_SEED))
    if style == "verse":
        raise VarroError(
            f"{like.name} is not in hexameters or elegiacs, so Varro cannot imitate it."
        )
    if style == "prose":
        report = generate(author=author, form=style, words=length.words, seed=seed)
    else:  # one more, since the last line always ends a sentence
        report = generate(author=author, form=style, lines=length.lines + 1, seed=seed)
    return generated_item(json.loads(report.render("json")), "varro generate", length)


def _write(items: Sequence[Item], page: File, key: File) -> None:
    from jinja2 import Environment, PackageLoader

    texts = [item.text for item in items]
    identity = hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
    content = {"survey": identity, "passages": [item._asdict() for item in items]}
    write_atomically(key, json.dumps(content, indent=2).encode())
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    choices = [*sorted({item.author for item in items}), UNRECOGNISABLE]
    html = templates.get_template("page.html").render(survey=identity, texts=texts, choices=choices)
    write_atomically(page, html.encode())
