"""A text as the tagger reads it: forms, with what capitals and punctuation say of them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from varro.grammar.morphology import Morphology, morphology_of
from varro.languages.latin.words import joins_clauses
from varro.readers import Sentence, Token, normalise
from varro.support.arrays import Ints
from varro.text import WORD, Passage
from varro.text.ragged import numbered, renumber

UNKNOWN = 0  # of a case or a pause
LOWER_CASE, CAPITAL = 1, 2
NO_PAUSE, COMMA, STOP, QUESTION = 1, 2, 3, 4
_PAUSES = dict.fromkeys(",()—–", COMMA) | dict.fromkeys(".;:!·\u0387", STOP)
_APOSTROPHES = "'’ʼ"
_LONGEST_ABBREVIATION = 6
_LONGEST_RUN = 100_000  # bare words without a break, so that a corpus can be shared among cores

Splitter = Callable[[Sequence[str]], list[tuple[str, str]]]


@dataclass(frozen=True)
class WordSequence:
    forms: Sequence[str]  # normalised; "c." is abbreviated, "-que" enclitic, "qui+que" to be split
    ids: Ints  # of each word's form
    cases: NDArray[np.int8]
    pauses: NDArray[np.int8]  # after each word
    sentence_starts: Ints  # with the end of the last
    rules: Ints | None = None  # the rule of quantity that holds of each word, from 1, or 0

    def split(self, splitter: Splitter) -> tuple["WordSequence", Ints]:
        """These words with their enclitics parted from them, and the word that each came from."""
        parts = splitter(self.forms)
        for n in [n for n, form in enumerate(self.forms) if "+" in form]:
            parts[n] = self.forms[n].removesuffix("+que"), "-que"
        (_, *forms), numbers = numbered(chain([""], *parts))
        pairs = (numbers[1:] - 1).astype(np.int32).reshape(-1, 2)[self.ids]
        sources, is_enclitic = np.nonzero(pairs >= 0)
        cases, pauses = self.cases[sources], self.pauses[sources]
        enclitics = np.flatnonzero(is_enclitic)
        cases[enclitics] = UNKNOWN
        pauses[enclitics - 1] = np.minimum(pauses[enclitics], NO_PAUSE)
        starts = np.searchsorted(sources, self.sentence_starts)
        return WordSequence(forms, pairs[pairs >= 0], cases, pauses, starts), sources

    def parts(self, size: int) -> list["WordSequence"]:
        """Whole sentences, about ``size`` words at a time, each part with only its own forms."""
        starts, parts = self.sentence_starts, []
        limits = np.union1d(np.searchsorted(starts, range(0, starts[-1], size)), [len(starts) - 1])
        for first, last in pairwise(limits.astype(int).tolist()):
            part, own = slice(starts[first], starts[last]), starts[first : last + 1] - starts[first]
            used, ids = renumber(self.ids[part])
            forms = [self.forms[n] for n in used.tolist()]
            rules = None if self.rules is None else self.rules[part]
            parts.append(WordSequence(forms, ids, self.cases[part], self.pauses[part], own, rules))
        return parts


def concatenate(texts: Iterable[WordSequence]) -> WordSequence:
    numbers: dict[str, int] = {}
    ids, cases, pauses, lengths = [], [], [], []
    for words in texts:
        renumbered = [numbers.setdefault(form, len(numbers)) for form in words.forms]
        ids.append(np.array(renumbered, np.int32)[words.ids])
        cases.append(words.cases)
        pauses.append(words.pauses)
        lengths.append(np.diff(words.sentence_starts))
    starts = np.append(0, np.concatenate(lengths).cumsum())
    return WordSequence(list(numbers), np.hstack(ids), np.hstack(cases), np.hstack(pauses), starts)


def _pauses(morphology: Morphology) -> dict[str, int]:
    return _PAUSES | dict.fromkeys(f"?\u037e{morphology.question_mark}", QUESTION)


def characters(string: str) -> NDArray[np.str_]:
    """The characters of a string, with two spaces more to look ahead into."""
    return np.frombuffer(f"{string}  ".encode("utf-32-le", "replace"), "<U1")


def abbreviation_marks(passage: Passage, text: NDArray[np.str_]) -> Ints:
    """How many characters after each word belong to it: the stop in C., or both marks in M'."""
    starts, ends = passage.spans.T
    stopped = (text[ends] == ".") & (text[ends + 1] != ".")
    manius = np.isin(text[ends], list(_APOSTROPHES)) & (text[ends + 1] == ".")
    manius &= np.isin(text[starts], ["M", "m"]) & (ends - starts == 1)
    marks = (stopped & (ends - starts <= _LONGEST_ABBREVIATION)) + 2 * manius
    marks[passage.sentence_starts[1:] - 1] = 0
    return marks


def passage_words(passage: Passage) -> WordSequence:
    text, (starts, ends) = characters(passage.string), passage.spans.T
    marks = abbreviation_marks(passage, text)
    strengths = np.full(len(text), NO_PAUSE, np.int8)
    for mark, pause in _pauses(morphology_of(passage.work.language)).items():
        strengths[text.view(np.uint32) == ord(mark)] = pause
    strengths[(ends + marks - 1)[marks > 0]] = NO_PAUSE
    pauses = np.maximum.reduceat(strengths, starts)

    capitals = np.strings.isupper(text[starts])
    cases = np.where(capitals, CAPITAL, LOWER_CASE).astype(np.int8)
    cases[capitals & np.strings.isupper(text[starts + 1])] = UNKNOWN
    cases[~np.strings.isalpha(text[starts])] = UNKNOWN  # a breathing may precede its capital
    opening = np.roll(pauses, 1) > NO_PAUSE
    opening[passage.sentence_starts[:-1]] = True
    if passage.form == "verse":
        first_words = passage.line_starts[passage.line_starts < len(cases)]
        cases[first_words], opening[first_words] = UNKNOWN, True

    kinds = passage.word_ids * 6 + (marks * 2 + opening).astype(np.int32)
    table, (used, ids) = passage.work.vocabulary.forms, renumber(kinds)
    forms, numbers = numbered(_marked(table[n // 6], n // 2 % 3, n % 2 == 1) for n in used.tolist())
    ids = numbers.astype(np.int32)[ids]
    return _trusted(WordSequence(forms, ids, cases, pauses, passage.sentence_starts))


def bare_words(passage: Passage) -> WordSequence:
    """The words alone, as if the text had neither capitals nor punctuation."""
    count, table = len(passage.word_ids), passage.work.vocabulary.forms
    starts = np.append(np.arange(0, count, _LONGEST_RUN), count)
    kinds = passage.word_ids * 2
    kinds[starts[:-1]] += 1
    used, ids = renumber(kinds)
    forms, numbers = numbered(_marked(table[n // 2], 0, n % 2 == 1) for n in used.tolist())
    unknown = np.full(count, UNKNOWN, np.int8)
    return WordSequence(forms, numbers.astype(np.int32)[ids], unknown, unknown, starts)


def _marked(form: str, marks: int, first_in_clause: bool) -> str:
    if joins_clauses(form, first_in_clause):
        return f"{form[:-3]}+que"
    return (form or "?") + ("", ".", "'.")[marks]


def treebank_words(sentences: Iterable[Sentence], morphology: Morphology) -> WordSequence:
    """The rows of CoNLL-U for which ``is_word`` holds."""
    numbers: dict[str, int] = {}
    ids, cases, pauses, starts = [], [], [], [0]
    form_of, pause_of = cache(partial(_row_form, morphology.enclitics)), _pauses(morphology)
    for sentence in sentences:
        joined = {token.id.rpartition("-")[2] for token in sentence.multiwords}
        for row in sentence.words:
            if form := form_of(row.form, row.id in joined):
                ids.append(numbers.setdefault(form, len(numbers)))
                cases.append(_case(row.form))
                pauses.append(NO_PAUSE)
            elif len(ids) > starts[-1]:
                pauses[-1] = max(pauses[-1], pause_of.get(row.form, NO_PAUSE))
        if len(ids) > starts[-1]:
            starts.append(len(ids))
    codes = np.array(cases, np.int8), np.array(pauses, np.int8)
    return _trusted(WordSequence(list(numbers), np.array(ids, int), *codes, np.array(starts)))


def is_word(row: Token) -> bool:
    """Whether a row has letters, unlike punctuation and figures."""
    return (row.form.isascii() and row.form.isalpha()) or bool(WORD.search(row.form))


def _row_form(enclitics: Collection[str], spelling: str, ends_multiword: bool) -> str:
    if not WORD.search(spelling):
        return ""
    form = "".join(map(normalise, WORD.findall(spelling))) or "?"
    if form in ("que", "ue") or (form in enclitics and (ends_multiword or spelling[0] == "-")):
        return f"-{form}"
    if spelling.endswith("-") and not form.isascii():  # the first word of a crasis
        return f"{form}-"
    if spelling.endswith("."):
        return f"{form}'." if spelling[-2] in _APOSTROPHES else f"{form}."
    return form


def _case(spelling: str) -> int:
    if spelling[0].isupper():
        return UNKNOWN if spelling[1:2].isupper() else CAPITAL
    return LOWER_CASE


def _trusted(words: WordSequence) -> WordSequence:
    """Without capitals that do not mark names, or the silence of a text that has no commas."""
    words.cases[words.sentence_starts[:-1]] = UNKNOWN
    words.cases[np.array([form[0] == "-" for form in words.forms], bool)[words.ids]] = UNKNOWN
    if not ((words.cases == CAPITAL).any() and (words.cases == LOWER_CASE).any()):
        words.cases[:] = UNKNOWN
    if not np.isin(words.pauses, (COMMA, QUESTION)).any():
        words.pauses[:] = UNKNOWN
    return words
