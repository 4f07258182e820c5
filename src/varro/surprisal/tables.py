"""A study's tables."""

from typing import Any

import numpy as np

from varro.report import Table
from varro.report.blocks import Columns
from varro.support.arrays import Floats, Ints
from varro.surprisal import rarity
from varro.surprisal.characters.holm import perplexity
from varro.surprisal.crossing import CrossScores
from varro.surprisal.runs import SIGNIFICANCE
from varro.surprisal.statistics import pearson, spearman
from varro.surprisal.study import Study
from varro.text.citations import cite_range
from varro.text.ragged import changes, row_totals

_MOST_CITED = 8
_FOR_READERS = ("ref", "text", "bits_per_char", "perplexity", "adjusted", "ivf", "word", "twins")
_IF_MEASURED = ("metrical_rarity", "cross_score")
_LOGGED = ("ivf", "min_5gram", "median_5gram")


def lines_table(study: Study, cross: CrossScores | None) -> Table:
    letters, shown = study.letters, study.shown
    # Frequencies are those of the text's own work or, if that is too short, of the reference too.
    counted = shown if cross else slice(0, len(letters))
    kept = slice(shown.start - counted.start, shown.stop - counted.start)
    among = letters.take(np.arange(len(letters))[counted]) if cross else letters
    ivf = (rarity.inverse_verse_frequency(among) if cross else study.ivf)[0][kept]
    least, median = rarity.gram_frequencies(among)
    bits = study.bits_per_char[shown]
    columns: dict[str, Any] = {
        "ref": study.text.refs,
        "text": study.text.lines,
        "bits_per_char": bits,
        "perplexity": perplexity(bits),
        "adjusted": study.adjusted[shown],
        "ivf": ivf,
        "perplexity_over_ivf": perplexity(bits) / ivf,
        "min_5gram": least[kept],
        "median_5gram": median[kept],
        "names": row_totals(study.names, letters.word_starts).astype(int)[shown],
        "word": _strangest_words(study)[shown],
        "repeats": study.twins.repeats[shown],
        "twins": _twin_citations(study),
    }
    if cross:
        columns |= {"own_perplexity": cross.own_perplexity, "cross_score": cross.score}
    if study.scansions:
        columns["metrical_rarity"] = study.metrical_rarity
    return Table(
        "lines",
        columns,
        "Every score",
        "Adjusted is the bits per character left once rare words and names are allowed for. "
        "IVF is the rarity of the rarest word, and word is the one that carries most surprise. "
        "Twins have the same words, or nearly (≈). CSV and JSON have further measures.",
        {"perplexity": ",.0f", "adjusted": "+.2f", "cross_score": "+,.0f"},
        terminal_rows=0,
        shown=[name for name in (*_FOR_READERS, *_IF_MEASURED) if name in columns],
    )


def brief_table(study: Study) -> Table:
    columns: Columns = {
        "ref": study.text.refs,
        "text": study.text.lines,
        "bits_per_char": study.bits_per_char[study.shown],
        "word": _strangest_words(study)[study.shown],
    }
    return Table("surprise", columns, "Every score", terminal_rows=0, in_page=False)


def _excess_of_words(study: Study) -> Floats:
    """Each word's bits beyond those of an average word as long."""
    return row_totals(study.bits - study.bits.mean(), study.letters.letter_starts)


def _strangest_words(study: Study) -> list[str]:
    letters, excess = study.letters, _excess_of_words(study)
    greatest = np.full(len(letters), -np.inf)
    np.maximum.at(greatest, letters.line_of_word, excess)
    words = np.flatnonzero(excess == greatest[letters.line_of_word])
    words = words[changes(letters.line_of_word[words])]
    spelling = np.full(len(letters), -1)
    spelling[letters.line_of_word[words]] = letters.spelling_ids[words]
    return list(map([*letters.spellings, ""].__getitem__, spelling.tolist()))


def _twin_citations(study: Study) -> list[str]:
    twins, refs = study.twins, study.refs
    near, wordings = twins.near_lines(_MOST_CITED + 1), twins.wording[study.shown]
    citations = [""] * len(wordings)
    has_twin = (twins.repeats[study.shown] > 0) | np.isin(wordings, list(near))
    for row in np.flatnonzero(has_twin).tolist():
        same = twins.lines_with(wording := int(wordings[row]), _MOST_CITED + 2)
        cited = [refs[other] for other in same if other != study.shown.start + row]
        cited += (f"≈{refs[other]}" for other in near.get(wording, ()))
        citations[row] = ", ".join([*cited[:_MOST_CITED], "…"] if cited[_MOST_CITED:] else cited)
    return citations


def words_table(study: Study, lines: Ints) -> Table:
    """The words of ``lines`` that are more surprising than most, with their hardest letters."""
    letters, excess = study.letters, _excess_of_words(study)
    words = np.flatnonzero(np.isin(letters.line_of_word, lines) & (excess > 0))
    words = words[np.argsort(-excess[words], kind="stable")]
    bits = [study.bits[letters.letter_starts[w] : letters.letter_starts[w + 1]] for w in words]
    forms = [f"{letters.forms[form]}#" for form in letters.form_ids[words]]
    hardest = [int(word.argmax()) for word in bits]
    columns: Columns = {
        "ref": [study.refs[line] for line in letters.line_of_word[words]],
        "word": [letters.spellings[spelling] for spelling in letters.spelling_ids[words]],
        "bits": [word.sum() for word in bits],
        "letter": [f"{form[:at]}[{form[at]}]" for form, at in zip(forms, hardest, strict=True)],
        "letter_bits": [word.max() for word in bits],
        "elsewhere": study.elsewhere[words],
    }
    caption = (
        "In brackets, the letter that the model least expected (# is the word's end). "
        "Elsewhere counts the word in the text that the model learned."
    )
    return Table("words", columns, "The words that carry their surprise", caption, terminal_rows=0)


def runs_table(study: Study) -> Table:
    runs, refs = sorted(study.runs, key=lambda run: run.p_text), study.refs
    columns: Columns = {
        "passage": [cite_range(refs[run.start], refs[run.stop - 1]) for run in runs],
        "start": [refs[run.start] for run in runs],
        "end": [refs[run.stop - 1] for run in runs],
        "lines": [run.stop - run.start for run in runs],
        "bits_per_char": [np.nanmean(study.bits_per_char[run.start : run.stop]) for run in runs],
        "p": [run.p_book for run in runs],
        "p_text": [run.p_text for run in runs],
        "significant": [run.significant for run in runs],
        "begins": [" ".join(study.lines[run.start].split()[:5]) for run in runs],
    }
    caption = (
        "A place here is no finding: about half of all untouched books have a run that is listed. "
        "p is the share of untouched books that have one so strong, and p_text the share of "
        f"untouched works as long as this; significant means below {SIGNIFICANCE}. Even then it "
        "may be a simile, a catalogue or a quotation, and is no proof of another hand."
    )
    shown = [name for name in columns if name not in ("start", "end", "bits_per_char")]
    formats, on_terminal = {"p": ".2g", "p_text": ".2g"}, len(study.significant_runs)
    title = "The strongest runs" if on_terminal else "The strongest runs, none of which stands out"
    return Table("runs", columns, title, caption, formats, on_terminal, shown=shown)


def books_table(study: Study) -> Table:
    kind, names, of_line = study.own_folds
    book, rows = of_line[study.shown.start - study.own.start :][: len(study.text)], []
    scores = np.column_stack([study.bits_per_char, study.adjusted])[study.shown]
    starts = np.flatnonzero(changes(book))
    for number, part in zip(book[starts], np.split(scores, starts[1:]), strict=True):
        if len(scored := part[np.isfinite(part[:, 0])]):
            rows.append((names[number], len(part), *np.median(scored, axis=0)))
    headings = (kind, "lines", "median_bits_per_char", "median_adjusted")
    columns = dict(zip(headings, zip(*rows, strict=True), strict=True))
    formats = {"median_adjusted": "+.3f"}
    return Table("books", columns, f"By {kind}", "", formats, 0, in_page=len(rows) > 1)


def repeated_table(study: Study) -> Table:
    """Each wording in the text that recurs exactly, the commonest first."""
    twins = study.twins
    repeated = np.unique(twins.wording[study.shown][twins.repeats[study.shown] > 0])
    groups = list(map(twins.lines_with, repeated.tolist()))
    groups.sort(key=lambda lines: (-len(lines), lines[0]))
    columns: Columns = {
        "text": [study.lines[lines[0]] for lines in groups],
        "count": [len(lines) for lines in groups],
        "refs": [", ".join(study.refs[line] for line in lines) for lines in groups],
    }
    return Table("repeated", columns, "Exact repetitions", terminal_rows=0)


def correlations_table(lines: Table) -> Table:
    measures = ("ivf", "min_5gram", "median_5gram", "names", "adjusted")
    values = {name: np.asarray(lines.columns[name], float) for name in measures}
    bits = np.asarray(lines.columns["bits_per_char"])  # log perplexity, to a factor
    columns: Columns = {
        "measure": measures,
        "spearman": [spearman(bits, value) for value in values.values()],
        "pearson": [pearson(perplexity(bits), value) for value in values.values()],
        "pearson_of_logs": [
            pearson(bits, np.log(value)) if name in _LOGGED else None
            for name, value in values.items()
        ],
    }
    formats = dict.fromkeys(columns, "+.3f")
    return Table("correlations", columns, "What perplexity goes with", "", formats, 0)
