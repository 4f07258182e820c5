"""``varro tag``."""

import os
from dataclasses import replace
from typing import Any, Unpack

import varro
from varro.grammar.glosses import glossed
from varro.grammar.rows import lay_out
from varro.grammar.scoring import Score
from varro.grammar.tagger.model import load_tagger
from varro.grammar.tagging import licence_note, read_tagging, require_latin, tag_passage
from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, Table, sign
from varro.support.phrasing import counted


def tag(
    text: TextSource,
    *,
    model: str | os.PathLike[str] | None = None,
    score: bool = False,
    **reading: Unpack[Reading],
) -> Report:
    """Give each Latin word its lemma, part of speech and morphology.

    `--format conllu` writes CoNLL-U. The tagger that comes with Varro is for non-commercial use
    only (CC BY-NC-SA 4.0).

    Args:
        text: A Latin text. A CoNLL-U file keeps its words and sentences, and is tagged afresh.
        model: A tagger made by `varro train tagger`, in place of Varro's own.
        score: Compare the tags with those in the CoNLL-U file, and report the accuracy.
    """
    passage = load(text, **reading)
    require_latin(passage)
    gold = read_tagging(passage) if score else None
    tagger = load_tagger(model)
    tagging = tag_passage(passage, tagger)
    rows = lay_out(passage, tagging)

    words, sentences = len(tagging), len(rows.sentence_starts) - 1
    licence = tagger.file.manifest.licence if tagger.file else ""
    summary: dict[str, Any] = {"words": words, "sentences": sentences, "licence": licence}
    headline = f"{counted(words, 'word')} in {counted(sentences, 'sentence')}."
    names = ("ref", "form", "lemma", "upos", "feats")
    columns = (rows.refs, rows.forms, rows.lemmas, rows.upos, rows.feats)
    table = Table("words", dict(zip(names, columns, strict=True)), in_page=False, terminal_rows=60)
    blocks: list[Block] = [table]
    if gold:
        scored = Score(tagging, gold)
        summary, headline = summary | scored.summary, scored.headline
        blocks = [replace(table, terminal_rows=0), *scored.blocks]
    blocks.append(glossed(passage, tagging))
    preamble = [f"# generator = Varro {varro.__version__}"]
    if note := licence_note(tagger.file):
        blocks.append(Paragraph(note))
        preamble.append(f"# licence = {note}")
    return Report(
        f"The grammar of {passage.name}",
        headline,
        summary,
        blocks,
        sign("tag", [passage], {"score": score}, filter(None, [tagger.file])),
        passage.work.warnings,
        {"conllu": lambda: rows.conllu(preamble)},
    )
