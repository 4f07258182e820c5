"""Finds speakers' labels. They are known by recurring: one alone may be the author's word."""

import re
from collections import Counter, defaultdict
from itertools import accumulate, islice

from varro.readers.parsed import ParsedText
from varro.readers.plain.rows import Row
from varro.text import Form

_NAME = r"[^\W\d_][\w\u0300-\u036f]{0,19}"
_LABEL = re.compile(rf"\(?({_NAME})([.:]?)\)?(?: (?=[\"'“‘<\[]?({_NAME}))|$)")
_WITHIN_LINE = re.compile(rf"(?<=[^\w\s] )({_NAME}[.:])(?: |$)")
_NUMERAL = re.compile("[IVXLC]+")
_BRACED = re.compile(r"\{[A-Z][A-Za-z]{0,12}\.\}")
_HEADINGS = ("title", "heading")
_ROWS_PER_SPEECH = 60  # at most, on average
_NOMINATIVE = re.compile(r"(?:[aeiuv]s|[oa]n|[aox]|[eo]r)$", re.IGNORECASE)


def without_braced_labels(text: str, parsed: ParsedText) -> str:
    """``{Ph.}``, if there are several: one may be a word that the editor deletes."""
    is_dialogue = len(list(islice(_BRACED.finditer(text), 3))) == 3
    return parsed.without(_BRACED, "speaker", text) if is_dialogue else text


def remove_labels(rows: list[Row], form: Form, parsed: ParsedText) -> None:
    # A name on a row of its own may have been taken for a heading.
    body = [
        row for row in rows if not row.kind or (row.kind in _HEADINGS and row.printed.isalpha())
    ]
    has_case = 3 * sum(row.text.isupper() for row in body) < 2 * len(body)
    speakers = _speakers(body, form, has_case)
    if not speakers:
        return
    stems = {name[:-1].lower() for name in speakers if len(name) > 2 and name[-1] == "."}
    for row, label in _openings(body):
        name = label[1] + label[2]
        in_full = (
            has_case and _is_bare_name(label) and not stems.isdisjoint(accumulate(name.lower()))
        )
        is_word = label[3] and not (label[2] or _is_bare_name(label) or label[1].isupper())
        if in_full or (name in speakers and not is_word):  # "Tityrus hinc aberat" is Vergil's
            row.text = row.text[label.end() :]
            row.kind = "" if row.text else "speaker"
            if row.text:
                parsed.put_aside("speaker", name, row.place)
    for row in body:
        labels = [found for found in _WITHIN_LINE.finditer(row.text) if len(found[1]) > 2]
        for label in reversed(labels):
            if label[1] in speakers and not row.kind:
                parsed.put_aside("speaker", label[1], row.place)
                row.text = (row.text[: label.start()] + row.text[label.end() :]).rstrip()


def _openings(body: list[Row]) -> list[tuple[Row, re.Match[str]]]:
    """The rows that begin with a capitalised word where a speech could begin."""
    return [
        (row, label)
        for i, row in enumerate(body)
        if not row.text[0].islower()
        and (row.opens or body[i - 1].is_punctuated)
        and (label := _LABEL.match(row.text))
        and label[1][0].isupper()
    ]


def _speakers(body: list[Row], form: Form, has_case: bool) -> set[str]:
    certain: Counter[str] = Counter()  # set off by colons, capitals or a row of their own
    alone: Counter[str] = Counter()
    likely = defaultdict(list)  # with the word that follows each time
    for row, label in _openings(body):
        word, mark, following = label.groups()
        name = word + mark
        in_capitals = has_case and word.isupper() and len(word) > 1 and not row.text.isupper()
        if not following and len(row.text) > label.end():
            continue
        if word[-1] in "tT" and len(word) > 4:  # "Dixerat."
            continue
        if _NUMERAL.fullmatch(word) and (len(word) > 1 or word == "I"):
            continue
        begins_anew = has_case and (following or "A")[0].isupper()
        if (mark and in_capitals) or (mark == ":" and begins_anew):
            certain[name] += 1
        elif mark == ":" and following:
            likely[name].append(following)
        elif form == "prose":
            continue
        elif not following:
            alone[name] += not row.number and (not mark or len(word) <= 4 or word.isupper())
            is_name = _NOMINATIVE.search(word) or (
                has_case and word.isupper() and not word.isascii()
            )
            certain[name] += not (mark or row.number) and bool(is_name)
        elif (mark and len(word) <= 4) or (has_case and _is_bare_name(label)):
            likely[name].append(following)
            certain[name] += row.indent >= 4 and not mark
    speakers = {name for name, count in certain.items() if count}
    speakers |= {name for name, words in likely.items() if len(set(words)) > max(1, len(words) / 2)}
    speakers |= {name for name, count in alone.items() if count > 1}
    speeches = sum(max(certain[name], alone[name], len(likely[name])) for name in speakers)
    opening = _LABEL.match(body[0].text) if body else None
    opens_text = opening is not None and opening[1] + opening[2] in speakers
    recurs = speeches > len(speakers) or opens_text
    is_dialogue = len(speakers) > 1 and recurs and speeches * _ROWS_PER_SPEECH > len(body)
    return speakers if is_dialogue else set()


def _is_bare_name(label: re.Match[str]) -> bool:
    """``Tityrus O Meliboee``: a nominative, and then a new beginning."""
    word, mark, following = label.groups()
    begins = bool(following) and following[0].isupper() and not _NUMERAL.fullmatch(following)
    return not mark and begins and len(word) > 3 and bool(_NOMINATIVE.search(word))
