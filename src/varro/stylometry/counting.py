"""`varro features`: the table itself, and the words behind any figure in it."""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

import numpy as np

from varro.features.measures import Hits
from varro.metre import beside_the_poets
from varro.readers import Reading, TextSource
from varro.report import Block, Report, Table
from varro.stylometry import samples
from varro.stylometry.frequency_tables import stylo_folders
from varro.stylometry.sets import Counting
from varro.stylometry.study import Study
from varro.stylometry.table import FeatureTable, named_columns
from varro.stylometry.texts import Text
from varro.support.options import check_at_least

_BESIDE_THE_POETS = 10  # texts, each in its own colour
_SIDE_BY_SIDE = 4  # with no more texts than this, the features read better down the page


def features(
    *texts: TextSource,
    set: str | None = None,
    list: str | None = None,
    ngram: int | None = None,
    skip: int = 0,
    most_frequent: int | None = None,
    culling: float = 0,
    sample: int | None = None,
    **reading: Unpack[Reading],
) -> Report:
    """Count the features of style in Latin or Greek texts.

    Args:
        texts: Files or folders. CoNLL-U files are counted on their own tags.
        set: corrected (the default), the published original, modified or expanded; metre, rhythm,
            sound, function-words, vocabulary or syntax; or the most frequent words, characters,
            lemmas or pos. Join several with commas.
        list: List what was counted for this feature, in context and with citations.
        ngram: Count runs of this many words, characters, lemmas or parts of speech.
        skip: Let an n-gram pass over up to this many of them.
        most_frequent: How many of the commonest to count: 500 unless given.
        culling: Count only what occurs in at least this percentage of the texts or samples.
        sample: Give a row for every this many words, in place of a row a text.
    """
    check_at_least(1, sample=sample)
    counting = Counting("corrected", set, ngram, skip, most_frequent, culling)
    study = Study.of(stylo_folders(texts) or texts, counting, **reading)
    read = study.texts("Counting features")
    rows = samples.consecutive(read, sample) if sample else samples.whole(read)
    few = len(read) <= _BESIDE_THE_POETS
    table = counting.count(rows, for_finding=list is not None, with_scansions=few)
    where = read[0].name if len(read) == 1 else f"{len(read):,} texts"
    headline = f"{study.describe(table).removeprefix('the ')} in {where}."
    blocks = [*_tables(table, counting.units, quiet=list is not None), _sizes(rows, sample)]
    if scansions := {name: its.scansion for name, its in counting.notes.items() if its.scansion}:
        blocks += beside_the_poets(scansions)
        blocks.sort(key=lambda block: isinstance(block, Table))  # the charts lead
    if list is not None:
        feature, find = counting.finder(list)
        found = concordance([(text, find(text)) for text in read], feature)
        headline = f"{found.row_count:,} counted as {feature} in {where}."
        blocks.insert(0, found)
    summary = {"texts": len(read), "features": len(table.features), "set": counting.title}
    return study.report("features", "Features", headline, summary, blocks, {"sample": sample})


def _tables(table: FeatureTable, units: str, quiet: bool) -> list[Block]:
    if len(table.rows) > _SIDE_BY_SIDE:
        return [table.block("Features", units, 0 if quiet else 20)]
    columns = named_columns("feature", table.features, table.names, table.values)
    formats = dict.fromkeys(columns, ".4g")
    wide = table.block("Features", terminal_rows=0)
    return [
        Table(wide.name, wide.columns, terminal_rows=0, in_page=False),
        Table("by_feature", columns, "Features", units, formats, 0 if quiet else 80),
    ]


def _sizes(rows: list[samples.Sample], sample: int | None) -> Table:
    starts, ends = zip(*(row.refs for row in rows), strict=True)
    words = [sample or row.text.size for row in rows]
    columns = {"text": [row.name for row in rows], "start": starts, "end": ends, "words": words}
    return Table("texts", columns, "Texts", terminal_rows=0)


_CONTEXT = 36  # characters


def concordance(found: Sequence[tuple[Text, Hits]], feature: str) -> Table:
    headings = ("text", "ref", "before", "counted", "after", "weight")
    rows = [row for text, hits in found for row in _rows(text, hits)]
    columns = {heading: [row[i] for row in rows] for i, heading in enumerate(headings)}
    hidden = {"text"} if len(found) == 1 else set()
    caption = "The weight is what each adds to the count, such as its length."
    if all(weight == 1 for weight in columns["weight"]):
        caption, hidden = "", hidden | {"weight"}
    if max(map(len, columns["counted"]), default=0) > _CONTEXT:  # clauses are their own context
        hidden |= {"before", "after"}
    shown = [heading for heading in headings if heading not in hidden]
    title = f"Counted as {feature}"
    return Table("occurrences", columns, title, caption, terminal_rows=100, shown=shown)


def _rows(text: Text, hits: Hits) -> Iterable[tuple[Any, ...]]:
    passage = text.passage
    string = passage.string
    line_break = " / " if passage.form == "verse" else " "
    line_ends = np.cumsum([len(line) + 1 for line in passage.lines])
    lines = np.searchsorted(line_ends, hits.starts, "right")
    for start, end, weight, line in sorted(zip(*(a.tolist() for a in (*hits, lines)), strict=True)):
        before, after = string[max(start - _CONTEXT, 0) : start], string[end : end + _CONTEXT]
        # Neither side may stop in the middle of a word.
        before = before.partition(" ")[2] if start > _CONTEXT else before
        after = after.rpartition(" ")[0] if end + _CONTEXT < len(string) else after
        parts = (
            part.replace("\n", line_break).strip() for part in (before, string[start:end], after)
        )
        yield text.name, passage.refs[line], *parts, weight
