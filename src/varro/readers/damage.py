"""Warns when a text may not have been read as its author wrote it."""

import re
from bisect import bisect
from collections import Counter
from itertools import accumulate, compress, takewhile
from math import sqrt
from string import digits

from varro.errors import VarroError
from varro.languages import normalise
from varro.languages.word_list import are_known
from varro.readers.languages import sample_of
from varro.readers.parsed import ParsedText
from varro.support.phrasing import some
from varro.text import WORD, Work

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
    ends = list(takewhile(_SAMPLE.__gt__, accumulate(len(line) + 1 for line in parsed.lines)))
    sample = " ".join(parsed.lines[: len(ends) + 1])[:_SAMPLE]
    within_words = _DIGIT_IN_WORD.finditer(sample) if any(d in sample for d in digits) else ()
    misread = [_word_at(sample, found.start()) for found in within_words]
    broken, size = [found.start() for found in _LOST.finditer(sample)], len(sample)
    if len(misread) > max(size / _LETTERS_PER_LOSS / 10, 1):
        words = len(sample.split())
        parsed.warnings.append(
            f"{len(misread) / words:.1%} of the words are damaged: they have a digit inside, as "
            f"if from a scan ({some(misread, 3)}), and each is counted as two."
        )
    if not broken:
        return
    where = f"'{_word_at(sample, broken[0])}' at {parsed.refs[bisect(ends, broken[0])]}"
    if len(broken) > max(size / _LETTERS_PER_LOSS, 2):
        raise VarroError(
            f"Letters were lost when it was saved or copied, as in {where}. "
            "This befalls macrons and Greek in a Western encoding or a special font. Save the "
            "original as UTF-8, or take the text from another source."
        )
    if any(sample[at] != "?" for at in broken):  # or a space is missing after a question
        parsed.warnings.append(f"A letter seems to have been lost in {where}.")


def _word_at(line: str, at: int) -> str:
    word = line[max(at - 20, 0) : at].rpartition(" ")[2] + line[at : at + 20].partition(" ")[0]
    return word.strip(",.")


def unknown_warning(work: Work) -> str:
    """A glance shows most texts to be sound. In a short one, a few rare words prove nothing."""
    for size, enough in ((100, _MUCH_UNKNOWN / 2), (2000, _MUCH_UNKNOWN)):
        sample = work.vocabulary.forms_of(work.word_ids[:: len(work.word_ids) // size + 1])
        unknown = Counter(compress(sample, ~are_known(sample)))
        if unknown.total() < enough * len(sample):
            return ""
    if unknown.total() < _MUCH_UNKNOWN * len(sample) + sqrt(len(sample)):
        return ""
    return (
        f"About {unknown.total() / len(sample):.0%} of the words in '{work.title}' are unknown to "
        f"Varro, such as {some([form for form, _ in unknown.most_common(4)])}. The text may be "
        "damaged, in a dialect, or partly in another language, and every result is the less sure."
    )


def words_set_aside(work: Work) -> Counter[str]:
    """About how many Latin or Greek words there are of each kind that might be the author's."""
    texts: dict[str, list[str]] = {}
    for kind, text, _ in work.set_aside:
        if kind not in _NEVER_TEXT:
            texts.setdefault(kind, []).append(text)
    counts: Counter[str] = Counter()
    for kind, own in texts.items():
        sample, size = sample_of(own), sum(text.count(" ") + 1 for text in own)
        known = are_known([normalise(word[:100]) for word in WORD.findall(sample)]).sum()
        counts[kind] = round(size * known / (sample.count(" ") + 1))
    return +counts


def set_aside_warning(work: Work) -> str:
    """An edition is expected to have notes and headings, so it takes more of those."""

    def are_many(counts: Counter[str]) -> bool:
        total, notes = counts.total(), sum(counts[kind] for kind in _NOTES)
        whole = total + len(work.word_ids)
        is_much = total - notes > _MUCH_SET_ASIDE * whole or total > _MANY_NOTES * whole
        return is_much and total >= _FEW_WORDS

    of_any_language: Counter[str] = Counter()
    for kind, text, _ in work.set_aside:
        of_any_language[kind] += 0 if kind in _NEVER_TEXT else text.count(" ") + 1
    if not (are_many(of_any_language) and are_many(counts := words_set_aside(work))):
        return ""
    whole = counts.total() + len(work.word_ids)
    kinds = some([kind for kind, _ in counts.most_common(3)])
    return (
        f"About {counts.total() / whole:.0%} of the Latin or Greek in '{work.title}' was set aside "
        f"({kinds}). {RESTORE_ADVICE}"
    )
