"""Warns when a text may not have been read as its author wrote it."""

import re
from collections import Counter
from math import sqrt

from varro.errors import VarroError
from varro.languages import normalise
from varro.languages.word_list import are_known
from varro.readers.languages import sample_of
from varro.readers.parsed import ParsedText
from varro.readers.word_ids import unknown_words
from varro.support.phrasing import some
from varro.text import WORD, Passage, Work

# A question mark within a Latin word; a mark that stands for an unknown letter; a letter of a
# private font; a PDF's number for one; and the Mac's old codes for ë, ï, ö, æ and œ.
_LOST = re.compile(
    r"[?\ufffd\ue000-\uf8ff(‘•š¾Ï](?:(?<=[A-Za-z][?‘•š¾Ï])(?=[a-z])|(?<=[\ufffd\ue000-\uf8ff])|cid:\d)"
)
_DIGIT_IN_WORD = re.compile(r"[0-9](?<=[^\W\d_].)\d?[^\W\d_]")
_LETTERS_PER_LOSS = 300  # fewer, and about one word in fifty is broken
_SAMPLE = 50_000  # characters

RESTORE_ADVICE = "`varro read` lists it, and --restore brings rows back."

_MUCH_UNKNOWN = 0.12  # docs/figures/reading.md has the shares of sound editions
_MUCH_SET_ASIDE = 0.05
_MANY_NOTES = 0.3
_FEW_WORDS = 15  # as in a title and a footer
_NOTES = {"note", "rejected reading", "speaker", "heading", "stage direction"}
_NEVER_TEXT = {"header", "number", "modern language", "dropped"}


def check_letters(parsed: ParsedText) -> None:
    """Refuses a text with many broken words, and warns of a few."""
    size, broken, misread = 0, [], []
    for ref, line in zip(parsed.refs, parsed.lines, strict=True):
        if (size := size + len(line)) - len(line) > _SAMPLE:
            break
        broken += [(ref, line, found.start()) for found in _LOST.finditer(line, 0, _SAMPLE)]
        misread += [
            _word_at(line, at.start()).strip(",.")
            for at in _DIGIT_IN_WORD.finditer(line, 0, _SAMPLE)
        ]
    size = min(size, _SAMPLE)
    if len(misread) > max(size / _LETTERS_PER_LOSS / 10, 1):
        words = len(" ".join(parsed.lines)[:_SAMPLE].split())
        parsed.warnings.append(
            f"{len(misread) / words:.1%} of the words are damaged: they have a digit inside, as "
            f"if from a scan ({some(misread, 3)}), and each is counted as two."
        )
    if not broken:
        return
    ref, line, at = broken[0]
    where = f"'{_word_at(line, at)}' at {ref}"
    if len(broken) > max(size / _LETTERS_PER_LOSS, 2):
        raise VarroError(
            f"Letters were lost when it was saved or copied, as in {where}. "
            "This befalls macrons and Greek in a Western encoding or a special font. Save the "
            "original as UTF-8, or take the text from another source."
        )
    if any(line[at] != "?" for _, line, at in broken):  # or a space is missing after a question
        parsed.warnings.append(f"A letter seems to have been lost in {where}.")


def _word_at(line: str, at: int) -> str:
    return line[max(at - 20, 0) : at].rpartition(" ")[2] + line[at : at + 20].partition(" ")[0]


def unknown_warning(work: Work) -> str:
    """A sample shows most texts to be sound. In a short one, a few rare words prove nothing."""
    size = len(work.word_ids)
    sample = work.word_ids[:: size // 200 + 1].tolist()
    if are_known([work.vocabulary.forms[i] for i in sample]).mean() > 1 - _MUCH_UNKNOWN / 2:
        return ""
    unknown = unknown_words(Passage(work, 0, len(work.lines)))
    if unknown.total() < _MUCH_UNKNOWN * size + sqrt(size):
        return ""
    return (
        f"{unknown.total() / size:.0%} of the words in '{work.title}' are unknown to Varro, such "
        f"as {some([form for form, _ in unknown.most_common(4)])}. The text may be damaged, in a "
        "dialect, or partly in another language, and every result is the less sure."
    )


def words_set_aside(work: Work) -> Counter[str]:
    """About how many Latin or Greek words there are of each kind that might be the author's."""
    texts: dict[str, list[str]] = {}
    for kind, text, _ in work.set_aside:
        if kind not in _NEVER_TEXT:
            texts.setdefault(kind, []).append(text)
    counts: Counter[str] = Counter()
    for kind, own in texts.items():
        if words := [normalise(word[:100]) for word in WORD.findall(sample_of(own))]:
            size = sum(text.count(" ") + 1 for text in own)
            counts[kind] = round(size * are_known(words).sum() / len(sample_of(own).split()))
    return +counts


def set_aside_warning(work: Work) -> str:
    """An edition is expected to have notes and headings, so it takes more of those."""
    at_most = sum(
        text.count(" ") + 1 for kind, text, _ in work.set_aside if kind not in _NEVER_TEXT
    )
    if at_most < max(_MUCH_SET_ASIDE * len(work.word_ids), _FEW_WORDS):
        return ""
    counts = words_set_aside(work)
    whole, others = (
        counts.total() + len(work.word_ids),
        counts.total() - sum(counts[k] for k in _NOTES),
    )
    is_much = others > _MUCH_SET_ASIDE * whole or counts.total() > _MANY_NOTES * whole
    if not is_much or counts.total() < _FEW_WORDS:
        return ""
    kinds = some([kind for kind, _ in counts.most_common(3)])
    return (
        f"About {counts.total() / whole:.0%} of the Latin or Greek in '{work.title}' was set aside "
        f"({kinds}). {RESTORE_ADVICE}"
    )
