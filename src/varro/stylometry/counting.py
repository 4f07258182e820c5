"""`varro features`: the table itself, and the words behind any figure in it."""

from typing import Unpack

from varro.metre import beside_the_poets
from varro.readers import Reading, TextSource
from varro.report import Block, Report, Table
from varro.stylometry import samples
from varro.stylometry.concordance import concordance
from varro.stylometry.frequency_tables import stylo_folders
from varro.stylometry.sets.choice import Counting
from varro.stylometry.study import Finding, Study
from varro.stylometry.table import FeatureTable, named_columns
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
    finding = Finding(headline, summary, blocks)
    return study.report("features", "Features", finding, None, sample=sample)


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
