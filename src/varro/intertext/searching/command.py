"""``varro search``."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Unpack

import numpy as np

from varro.intertext.index.cache import Part, index_of
from varro.intertext.index.texts import Text, chosen_texts
from varro.intertext.quoting import citations, highlighted, labels
from varro.intertext.searching.matching import Lemmas, find_hits, resolve_lemmas
from varro.intertext.searching.query import FARTHEST, Query, parse
from varro.readers import Reading, TextSource
from varro.readers.options import check
from varro.report import AnnotatedLine, AnnotatedPassage, Block, Chart, Report, Table, sign
from varro.report.blocks import Columns, Quotations
from varro.support.arrays import Ints
from varro.support.options import check_at_least, check_choice, check_range
from varro.support.phrasing import counted, listed
from varro.text import Form

_COLUMNS = ("work", "ref", "text", "words", "author", "id", "line", "marks")
_CHARTED = 25  # authors
_PER = 10_000  # words


class _Found(NamedTuple):
    """The hits in one work."""

    text: Text
    words: int
    part: Part
    hits: Ints


def search(
    query: str,
    *,
    within: TextSource | Sequence[TextSource] = (),
    lemma: bool = False,
    near: int | None = None,
    exact: bool = False,
    only: Form | None = None,
    limit: int = 2000,
    skip: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Find words, lemmas and phrases, in your library or in texts that you name.

    Capitals, punctuation, accents, u and v, and editors' spellings make no difference.

    - `"arma virumque"` is a phrase, and `"arma NEAR vir*"` two words in either order.
    - `lemma:fero` is any form of it, and `"amor OR cupido"` either word.
    - `*` is any letters or any word, and `?` one letter.
    - `"lemma:amor[ablative]"` and `"[future participle]"` ask for grammar.
    - `"lemma:amor[end of hexameter]"` asks for a place in the verse: start, end, caesura, foot 5.

    Args:
        query: What to look for, in quotation marks.
        within: Files, folders, works or authors to search, in place of the whole library.
        lemma: Find every word of the query in any inflection.
        near: Find the words in any order, each within this many words of the first.
        exact: Hold to the query's accents and spelling, and allow no enclitic such as -que.
        only: Search only verse, or only prose.
        limit: List at most this many hits. All are counted.
        skip: Begin the list after this many hits.
    """
    check(reading)
    check_range("near", near, 1, FARTHEST)
    check_choice("only", only, ("verse", "prose"))
    check_at_least(0, limit=limit, skip=skip)
    parsed = parse(query, lemma, near, exact)
    texts, warnings = chosen_texts(within, reading)
    # A word may be quoted in the other language, but there it has no lemma.
    language = parsed.language if parsed.needs_annotation else None
    index = index_of(texts, parsed.needs_annotation, language)
    index = index.where(language, only or ("verse" if parsed.needs_verse else None))

    lemmas = resolve_lemmas(parsed, [part.segment for part in index.parts])
    order = {text.key: number for number, text in enumerate(texts)}
    found = [each for part in index.parts for each in _by_work(parsed, part, lemmas)]
    found = [
        each
        for each in sorted(found, key=lambda each: order[each.text.key])
        if len(each.hits) or parsed.language in (None, each.part.segment.language.name)
    ]
    total, words = sum(len(each.hits) for each in found), sum(each.words for each in found)
    hits = _hits(parsed, found, skip, limit)
    listed_count, works = len(hits["ref"]), sum(len(each.hits) > 0 for each in found)

    warnings += [*parsed.notes, *index.warnings, *_substitutions(lemmas)]
    if within:
        warnings += index.gathered("warnings")
    if listed_count < total - skip:
        warnings.append(
            f"Only {listed_count:,} of the {total:,} hits are listed; the rates count them all. "
            f"To list every one, add --limit {total}."
        )
    settings = {"query": query, "lemma": lemma, "near": near, "exact": exact, "only": only}
    return Report(
        f"Search for {' '.join(query.split())}",
        _headline(parsed, total, works, len(found), words),
        {"hits": total, "listed": listed_count, "works": works, "words": words},
        [*_listing(hits, parsed, labels(texts)), *_forms(parsed, found), *_rates(found)],
        index.sign(sign("search", [], settings), named=bool(within)),
        warnings,
    )


def _by_work(query: Query, part: Part, lemmas: Lemmas) -> list[_Found]:
    hits = find_hits(query, part.segment, lemmas)
    limits = np.searchsorted(hits[:, 0], part.segment.work_starts).tolist()
    return [
        _Found(text, part.words[work], part, hits[limits[work] : limits[work + 1]])
        for work, text in part.texts.items()
    ]


def _hits(query: Query, found: Sequence[_Found], skip: int, limit: int) -> dict[str, list[Any]]:
    rows: list[tuple[Any, ...]] = []
    for text, _, part, hits in found:
        chosen, skip = hits[skip : skip + limit - len(rows)], max(skip - len(hits), 0)
        if not len(chosen):
            continue
        phrases = zip(chosen.T, query.phrases, strict=True)
        words = np.sort(np.column_stack([at + n for at, its in phrases for n in range(len(its))]))
        _, refs, lines = citations(part, words[:, 0])
        contexts = part.segment.contexts(words[:, 0], words[:, -1])
        excerpts = part.segment.excerpts(*contexts, words.tolist())
        rows += (
            (text.name, ref, its.text, " ".join(its.words), text.author, text.id, line, its.marks)
            for ref, line, its in zip(refs, lines, excerpts, strict=True)
        )
    return {name: [row[n] for row in rows] for n, name in enumerate(_COLUMNS)}


def _headline(query: Query, hits: int, works: int, searched: int, words: int) -> str:
    if not searched:
        kind = f"{(query.language or '').title()} {'verse' if query.needs_verse else 'text'}"
        return f"No hits for {query}: there is no {kind.strip()} to search."
    scope = f"{counted(searched, 'work')} ({counted(words, 'word')})"
    if hits:
        return f"{counted(hits, 'hit')} for {query}, in {works:,} of {scope}."
    by_spelling = any(word.pattern.isalpha() and not word.is_lemma for word in query.words)
    advice = ["--lemma for any inflection"] if by_spelling else []
    if len(query.phrases[0]) > 1:
        advice.append("--near 5 for any order")
    return f"No hits for {query} in {scope}." + (f" Try {listed(advice)}." if advice else "")


def _substitutions(lemmas: Lemmas) -> list[str]:
    return [
        f"{typed} was taken for a form of {' or '.join(found)}."
        for typed, found in lemmas.items()
        if found and typed not in found
    ]


def _listing(hits: dict[str, list[Any]], query: Query, label: Mapping[str, str]) -> list[Block]:
    refs = [f"{label[work]} {ref}" for work, ref in zip(hits["work"], hits["ref"], strict=True)]
    quoted = Quotations("Hits", query.language or "latin", "verse", refs, hits["text"])

    def annotate(hit: int) -> AnnotatedLine:
        return AnnotatedLine(highlighted(hits["marks"][hit]))

    return [
        Table("hits", hits, terminal_rows=0, in_page=False),
        AnnotatedPassage(quoted, annotate, "Hits", terminal_lines=50),
    ]


def _forms(query: Query, found: Sequence[_Found]) -> list[Block]:
    """What a single word was found as."""
    if len(query.slots) > 1 or all(word.pattern == "*" for word in query.words):
        return []
    by_part: dict[int, list[_Found]] = {}
    for each in found:
        by_part.setdefault(id(each.part), []).append(each)
    forms: Counter[str] = Counter()
    for group in by_part.values():
        segment, hits = group[0].part.segment, np.concatenate([each.hits[:, 0] for each in group])
        counts = np.bincount(segment.form_of[segment.analyses[hits]])
        used = np.flatnonzero(counts)
        forms.update(dict(zip(segment.forms.words.take(used), counts[used].tolist(), strict=True)))
    common = forms.most_common()
    columns: Columns = {
        "form": [form for form, _ in common],
        "hits": [count for _, count in common],
    }
    return [Table("forms", columns, "Forms found", terminal_rows=10 if len(forms) > 1 else 0)]


def _rates(found: Sequence[_Found]) -> list[Block]:
    authors = _rate_columns("author", [each.text.author or each.text.name for each in found], found)
    works = _rate_columns("work", [each.text.name for each in found], found)
    with_hits = sum(map(bool, authors["hits"]))
    most = np.argsort(np.negative(authors["hits"]), kind="stable")[: min(with_hits, _CHARTED)]
    charted = {name: [column[n] for n in most] for name, column in authors.items()}
    spec = {
        "mark": "bar",
        "encoding": {
            "y": {"field": "author", "type": "nominal", "sort": "-x", "title": None},
            "x": {"field": "rate", "type": "quantitative", "title": f"Hits in {_PER:,} words"},
            "tooltip": [{"field": name} for name in ("author", "hits", "words")],
        },
    }
    which = f"The {_CHARTED} authors with most hits. " if with_hits > _CHARTED else ""
    caption = f"The rate is the hits in {_PER:,} words."
    rows = min(with_hits, 10) if len(authors["hits"]) > 1 else 0
    chart = Chart("rates", spec, charted, "Rate in each author", f"{which}Point at a bar for more.")
    return [
        *([chart] if with_hits else []),
        Table("authors", authors, "Authors", caption, {"rate": ".2f", "words": ","}, rows),
        Table("works", works, "Works", caption, {"rate": ".2f", "words": ","}, 0),
    ]


def _rate_columns(heading: str, names: list[str], found: Sequence[_Found]) -> dict[str, list[Any]]:
    hits: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for name, each in zip(names, found, strict=True):
        hits[name] += len(each.hits)
        words[name] += each.words
    ordered = [name for name, _ in hits.most_common()]
    return {
        heading: ordered,
        "hits": [hits[name] for name in ordered],
        "words": [words[name] for name in ordered],
        "rate": [_PER * hits[name] / max(words[name], 1) for name in ordered],
    }
