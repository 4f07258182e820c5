"""Finds texts that repeat each other: two editions, or a work and one of its books."""

from collections.abc import Sequence

import numpy as np

from varro.errors import VarroError
from varro.stylometry.texts import Text
from varro.support.arrays import Hashes
from varro.support.phrasing import some
from varro.text.runs import run_hashes

_PHRASE = 6  # words
_ENOUGH_PHRASES = 300_000  # of a larger corpus, a fixed fraction of the phrases is compared


def overlaps(texts: Sequence[Text]) -> list[tuple[Text, Text]]:
    """The pairs in which most of the first text's phrases are also in the second."""
    from scipy.sparse import csr_array

    fraction = 1 + sum(text.size for text in texts) // _ENOUGH_PHRASES
    phrases = [_phrases(text, fraction) for text in texts]
    sizes = np.array([len(own) for own in phrases])
    _, columns = np.unique(np.concatenate(phrases), return_inverse=True)
    shape = len(texts), len(columns) + 1
    has = csr_array((np.ones(len(columns)), columns, np.append(0, sizes.cumsum())), shape)
    shared = (has @ has.T).tocoo()
    repeated = (shared.row != shared.col) & (shared.data > sizes[shared.row].clip(4) / 2)
    pairs = sorted(zip(shared.row[repeated], shared.col[repeated], strict=True))
    return [(texts[part], texts[whole]) for part, whole in pairs]


def without_twins(texts: Sequence[Text], warnings: list[str]) -> list[Text]:
    """One of each set of texts that are word for word the same."""
    kept: dict[bytes, Text] = {}
    pairs = [(text, kept.setdefault(text.passage.word_ids.tobytes(), text)) for text in texts]
    twins = [
        f"{text.name} is the same text as {one.name}" for text, one in pairs if text is not one
    ]
    if twins and len(kept) == 1:
        raise VarroError(f"{some(twins, 2)}. Give two or more different texts.")
    if twins:
        warnings.append(f"Counted only once: {some(twins, 3)}.")
    return list(kept.values())


def overlap_warnings(texts: Sequence[Text]) -> list[str]:
    pairs = {frozenset(pair): f"{pair[0].name} is in {pair[1].name}" for pair in overlaps(texts)}
    listed = some(list(pairs.values()), 3)
    return [f"Some are close because they share the same text: {listed}."] if pairs else []


def check_sides(texts: Sequence[Text]) -> None:
    """Refuse a contrast between groups that hold the same text."""
    for part, whole in overlaps(texts):
        if part.group != whole.group:
            raise VarroError(
                f"The same text is on both sides: {part.name} is repeated in {whole.name}. "
                "Leave one of them out."
            )


def _phrases(text: Text, fraction: int) -> Hashes:
    hashes = run_hashes(text.passage.word_ids, _PHRASE)
    return np.unique(hashes[hashes <= np.uint64((2**64 - 1) // fraction)])
