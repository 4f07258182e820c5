"""A tagged text as CoNLL-U lays it out: in the user's spelling, with punctuation and figures."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from varro.grammar.tagging import Tagging, passage_sentences
from varro.grammar.words import abbreviation_marks, characters, is_word
from varro.languages import normalise
from varro.support.arrays import Flags, Ints, Strings
from varro.text import Passage
from varro.text.words import APOSTROPHES

_BATCH = 100_000  # rows
_XPOS_OF_MARKS = {"PUNCT": "u--------", "NUM": "m--------"}


@dataclass(frozen=True)
class Rows:
    refs: Strings
    forms: Strings
    lemmas: Strings
    upos: Strings
    feats: Strings
    xpos: Strings
    glued: Flags  # no space follows
    multiwords: dict[int, tuple[int, str]]  # by first row: how many rows, and their spelling
    sentence_starts: Ints
    comments: Sequence[Sequence[str]] = ()  # each sentence's own, from a CoNLL-U file

    def conllu(self, preamble: Sequence[str]) -> Iterator[str]:
        """A sentence at a time, the first after some comments."""
        for number, (start, stop) in enumerate(pairwise(self.sentence_starts.tolist())):
            text, lines = self._sentence(start, stop)
            own = self.comments[number] if self.comments else ()
            name = (
                []
                if any("sent_id" in comment for comment in own)
                else [f"# sent_id = {number + 1}"]
            )
            yield "\n".join([*preamble, *name, *own, f"# text = {text}", *lines, "\n"])
            preamble = ()

    def _sentence(self, start: int, stop: int) -> tuple[str, list[str]]:
        columns = (self.refs, self.forms, self.lemmas, self.upos, self.feats, self.xpos, self.glued)
        rows = zip(*(column[start:stop].tolist() for column in columns), strict=True)
        text, lines, joined_until = [], [], 0
        for n, (ref, form, lemma, upos, feats, xpos, glued) in enumerate(rows, 1):
            if multiword := self.multiwords.get(start + n - 1):
                joined_until = n + multiword[0] - 1
                glued = self.glued[start + joined_until - 1]
                misc = "SpaceAfter=No" if glued else "_"
                lines.append(f"{n}-{joined_until}\t{multiword[1]}\t_\t_\t_\t_\t_\t_\t_\t{misc}")
                text.append(multiword[1] if glued else f"{multiword[1]} ")
            if n > joined_until:
                text.append(form if glued else f"{form} ")
            space = "|SpaceAfter=No" if glued and n > joined_until else ""
            lines.append(
                f"{n}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\t_\t_\t_\t{_cite(ref)}{space}"
            )
        return "".join(text).rstrip(), lines


@cache
def _cite(ref: str) -> str:
    return "Ref=" + (re.sub(r"[\s|=]+", "_", ref) or "_")


def lay_out(passage: Passage, tagging: Tagging) -> Rows:
    return (_file_rows if passage.work.treebank else _text_rows)(passage, tagging)


def _text_rows(passage: Passage, tagging: Tagging) -> Rows:
    string = passage.string
    starts, ends, are_words, enclitics = _spans(passage, string, tagging)
    glued = np.append(starts[1:] == ends[:-1], False)
    spelling = cache(lambda piece: unicodedata.normalize("NFC", piece))  # which CoNLL-U requires
    forms = np.empty(len(starts), object)
    for first in range(0, len(forms), _BATCH):
        part = slice(first, first + _BATCH)
        spans = zip(starts[part].tolist(), ends[part].tolist(), strict=True)
        forms[part] = [spelling(string[start:end]) for start, end in spans]
    word_rows = np.flatnonzero(are_words)
    multiwords = {n - 1: (2, forms[n - 1] + forms[n]) for n in word_rows[enclitics].tolist()}
    for n in enclitics[starts[word_rows[enclitics]] == starts[word_rows[enclitics - 1]]].tolist():
        forms[word_rows[n - 1]] = f"{tagging.forms[n - 1]}-"  # crasis, which cannot be cut
    sentence_starts = [0]
    for row in word_rows[tagging.sentence_starts[1:-1]].tolist():
        while glued[row - 1] and not are_words[row - 1] and forms[row - 1] not in ".?!;·":
            row -= 1  # an opening quotation mark or bracket
        sentence_starts.append(row)
    line_ends = np.cumsum([len(line) + 1 for line in passage.lines])
    refs = np.array(passage.refs, object)[np.searchsorted(line_ends, starts, "right")]
    analyses = _analyses(forms, are_words, tagging)
    return Rows(refs, forms, *analyses, glued, multiwords, np.array([*sentence_starts, len(forms)]))


def _spans(passage: Passage, string: str, tagging: Tagging) -> tuple[Ints, Ints, Flags, Ints]:
    """Where each row starts and ends, whether it is a word, and which words are enclitics."""
    text = characters(string)
    starts, ends = passage.spans[tagging.hosts].T
    ends += abbreviation_marks(passage, text)[tagging.hosts]
    depth = np.zeros(len(text), np.int8)
    depth[starts] += 1
    depth[ends] -= 1
    enclitics = np.flatnonzero(np.diff(tagging.hosts, prepend=-1) == 0)
    for n in enclitics.tolist():
        second = tagging.form_table[tagging.form_ids[n]]
        ends[n - 1] = starts[n] = starts[n] + _cut(string[starts[n] : ends[n]], second)

    others = np.flatnonzero((depth.cumsum(dtype=np.int8) == 0) & ~np.strings.isspace(text))
    runs_on = (np.diff(others, prepend=-2) == 1) & _one_token(text[others - 1], text[others])
    starts = np.append(starts, others[~runs_on])
    ends = np.append(ends, others[~np.roll(runs_on, -1)] + 1)
    order = np.argsort(starts, kind="stable")
    return starts[order], ends[order], order < len(tagging), enclitics


def _cut(written: str, second: str) -> int:
    """Where the second of the two words in a written one begins."""
    if second == normalise(written):  # crasis
        return 0
    for cut in range(len(written) - 2, 0, -1):
        if written[cut] in APOSTROPHES or normalise(written[cut]) == second[0]:
            return cut - (written[cut - 1] in APOSTROPHES)
    return len(written) - 1


def _one_token(before: NDArray[np.str_], after: NDArray[np.str_]) -> Flags:
    figures = np.strings.isalnum(before) & np.strings.isalnum(after)
    return figures | (before == after) & np.isin(after, [".", "-"])


def _file_rows(passage: Passage, tagging: Tagging) -> Rows:
    sentences = passage_sentences(passage)[0]
    rows = [row for sentence in sentences for row in sentence.words]
    glued = np.array(["SpaceAfter=No" in row.misc for row in rows])
    starts = np.cumsum([0, *(len(sentence.words) for sentence in sentences)])
    multiwords = {}
    for start, sentence in zip(starts.tolist(), sentences, strict=False):
        ids = [row.id for row in sentence.words] if sentence.multiwords else []
        for token in sentence.multiwords:
            if set(ends := token.id.split("-")) <= set(ids):
                first, last = (start + ids.index(end) for end in ends)
                multiwords[first] = (last - first + 1, token.form)
                glued[last] = "SpaceAfter=No" in token.misc
    forms = np.array([row.form for row in rows], object)
    are_words = np.array(list(map(is_word, rows)))
    lines = passage.line_of_word[tagging.hosts][np.maximum(are_words.cumsum() - 1, 0)]
    stale = re.compile(r"#\s*(text|global\.columns|generator|licence)\s*=")
    comments = [[line for line in s.comments if not stale.match(line)] for s in sentences]
    refs, analyses = np.array(passage.refs, object)[lines], _analyses(forms, are_words, tagging)
    return Rows(refs, forms, *analyses, glued, multiwords, starts, comments)


def _analyses(
    forms: Strings, are_words: Flags, tagging: Tagging
) -> tuple[Strings, Strings, Strings, Strings]:
    lemmas, upos, feats = forms.copy(), np.empty_like(forms), np.empty_like(forms)
    lemmas[are_words] = tagging.lemmas
    upos[~are_words], feats[~are_words] = list(map(_kind_of_mark, forms[~are_words])), "_"
    upos[are_words], feats[are_words] = tagging.upos, tagging.feats
    xpos = np.full(len(forms), "_", object)
    if tagging.morphology.has_xpos:
        xpos[are_words] = tagging.xpos
        untagged = xpos == "_"
        xpos[untagged] = [_XPOS_OF_MARKS.get(kind, "x--------") for kind in upos[untagged]]
    return lemmas, upos, feats, xpos


@cache
def _kind_of_mark(form: str) -> str:
    if any(map(str.isnumeric, form)):
        return "NUM"
    category = unicodedata.category(form[:1] or "_")[0]
    return "PUNCT" if category == "P" or form in "<>" else "SYM" if category == "S" else "X"
