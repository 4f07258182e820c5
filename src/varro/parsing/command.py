"""``varro tag``."""

import os
from dataclasses import replace
from typing import Any, Unpack

import varro
from varro.document import Document
from varro.grammar.scoring import Score
from varro.grammar.tagging import licence_note, read_tagging, tag_passage
from varro.metre.final_syllables import final_quantities
from varro.parsing.glosses import glossed
from varro.parsing.rows import lay_out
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
    """Give each Latin or Greek word its lemma, part of speech and morphology.

    `--format conllu` writes CoNLL-U. The taggers that come with Varro are for non-commercial use
    only (CC BY-NC-SA 4.0).

    Args:
        text: A text. A CoNLL-U file keeps its words and sentences, and is tagged afresh.
        model: A tagger made by `varro train tagger`, in place of Varro's own.
        score: Compare the tags with those in the CoNLL-U file, and report the accuracy.
    """
    passage = load(text, **reading)
    gold = read_tagging(passage) if score else None
    document = Document(passage)
    tagging = tag_passage(passage, model, quantities=lambda: final_quantities(document.scansion))
    rows = lay_out(passage, tagging)

    words, sentences = len(tagging), len(rows.sentence_starts) - 1
    licence = tagging.model.manifest.licence if tagging.model else ""
    summary: dict[str, Any] = {"words": words, "sentences": sentences, "licence": licence}
    headline = f"{counted(words, 'word')} in {counted(sentences, 'sentence')}."
    columns = {"ref": rows.refs, "form": rows.forms, "lemma": rows.lemmas}
    columns |= {"upos": rows.upos, "feats": rows.feats}
    if tagging.morphology.has_xpos:
        columns["xpos"] = rows.xpos
    table = Table("words", columns, in_page=False, terminal_rows=60)
    blocks: list[Block] = [table]
    if gold:
        scored = Score(tagging, gold)
        summary, headline = summary | scored.summary, scored.headline
        blocks = [replace(table, terminal_rows=0), *scored.blocks]
    blocks.append(glossed(passage, tagging))
    preamble = [f"# generator = Varro {varro.__version__}"]
    if note := licence_note(tagging.model):
        blocks.append(Paragraph(note))
        preamble.append(f"# licence = {note}")
    return Report(
        f"The grammar of {passage.name}",
        headline,
        summary,
        blocks,
        sign("tag", [passage], {"score": score}, filter(None, [tagging.model, *document.models])),
        passage.work.warnings,
        {"conllu": lambda: rows.conllu(preamble)},
    )
