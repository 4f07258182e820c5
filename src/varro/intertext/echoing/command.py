"""``varro echoes``."""

from collections.abc import Sequence
from typing import Unpack

from varro.document import Document
from varro.errors import VarroError
from varro.intertext.echoing.comparison import Comparison
from varro.intertext.echoing.listing import echo_blocks
from varro.intertext.echoing.ranking import rank
from varro.intertext.echoing.summary import Summary
from varro.intertext.index.cache import Index, index_of
from varro.intertext.index.texts import chosen_texts
from varro.readers import Reading, TextSource, load
from varro.report import Report, sign
from varro.support.options import check_choice, check_range
from varro.support.phrasing import some
from varro.text import Form

MOST_TOP = 20_000
MOST_ROWS = 5_000_000


def echoes(
    text: TextSource,
    *,
    sources: TextSource | Sequence[TextSource] = (),
    top: int = 3,
    only: Form | None = None,
    **reading: Unpack[Reading],
) -> Report:
    """Find the passages that each line or clause of a text may recall.

    An echo ranks high for rare words that it shares, above all in pairs; for near-synonyms, sound
    and the same place in the verse; and for other echoes nearby. Varro does not know who wrote
    first.

    Args:
        text: The text that may be borrowing.
        sources: Files, folders, works or authors to compare it with, in place of the whole library.
        top: List so many passages for each line.
        only: Take only verse, or only prose, for sources.
    """
    check_range("top", top, 1, MOST_TOP)
    check_choice("only", only, ("verse", "prose"))
    passage = load(text, **reading)
    if not len(passage.word_ids):
        raise VarroError(f"{passage.name} has no words.")
    if top * len(passage) > MOST_ROWS:
        raise VarroError(f"That is over {MOST_ROWS:,} echoes. Lower --top, or choose a --passage.")
    index = index_of_sources(sources, passage.language, only)
    return echoes_report(Document(passage), index, top, bool(sources), only)


def index_of_sources(
    sources: TextSource | Sequence[TextSource], language: str, only: Form | None = None
) -> Index:
    texts, warnings = chosen_texts(sources, {})
    index = index_of(texts, True, language).where(form=only)
    kind = f"{language.title()} {only or 'text'}"
    if not index.parts:
        where = "among the sources" if sources else "in your library"
        raise VarroError(" ".join([f"There is no {kind} {where}.", *index.warnings]))
    if sources:
        used = {text.key for _, _, text in index.works()}
        if others := [text.name for text in texts if text.key not in used]:
            warnings.append(f"Left out, as not {kind}: {some(others)}.")
        warnings += index.gathered("warnings")
    return Index(index.parts, [*warnings, *index.warnings])


def echoes_report(
    document: Document, index: Index, top: int, named: bool, only: Form | None = None
) -> Report:
    """``named`` is whether the user chose the sources."""
    passage = document.passage
    comparison = Comparison(passage, index, document)
    notes = _without_itself(comparison, named)
    ranking = rank(comparison, top)
    summary = Summary(comparison, ranking.strong)
    signature = sign("echoes", [passage], {"top": top, "only": only}, [comparison.model.file])
    return Report(
        f"Echoes in {passage.name}",
        summary.headline,
        summary.figures,
        echo_blocks(comparison, ranking, summary.blocks),
        index.sign(signature, named),
        list(dict.fromkeys([*passage.work.warnings, *index.warnings, *notes])),
    )


def _without_itself(comparison: Comparison, named: bool) -> list[str]:
    """The library's copies of the text are no sources. Of a named one the other lines are."""
    notes, copies = [], comparison.copies()
    for number, (_, _, text) in enumerate(comparison.works):
        own = comparison.own_units(number)
        if named and own:
            comparison.leave_out_units(number, own)
        elif named and number in copies:
            notes.append(f"{text.name} holds this very text, so most lines match themselves.")
        elif own or number in copies:
            comparison.leave_out(number)
            notes.append(f"{text.name} holds this very text, and is left out of the sources.")
    return notes
