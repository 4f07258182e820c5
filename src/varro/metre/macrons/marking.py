"""A text with its long vowels marked: as the metre shows them, and elsewhere as grammar does."""

import re
import unicodedata
from functools import cache

import numpy as np

from varro.languages.greek import prosody as greek
from varro.metre.macrons.quantities import SURE, Quantities
from varro.metre.prosody.junctions import BIT
from varro.metre.prosody.marks import BREVE, MACRON
from varro.metre.prosody.readings import LONG, SHORT
from varro.metre.scansion import Scansion
from varro.metre.spans import letter_ends, set_bits, with_inserted
from varro.support.arrays import Flags, Ints
from varro.text import Passage
from varro.text.ragged import offsets, row_sums, rows_and_places

DOT_BELOW = "\u0323"  # as under an uncertain letter in a papyrus
_EVIDENT = f"{MACRON}{BREVE}\u0342\u0345{greek.LONG_VOWELS}{greek.SHORT_VOWELS}æœ"
_CONSONANTS = "bcdfghklmnpqrstxz&;"
_LONG, _GUESSED = "\0", "\1"
_NOTED = re.compile(f"[^\u0300-\u036f][\u0300-\u036f]*[{_LONG}{_GUESSED}]+")


def with_metre(quantities: Quantities, scansion: Scansion) -> tuple[Ints, Ints]:
    """``long`` and ``guessed``, once the metre has had its say."""
    if not scansion.scanned.any():
        return quantities.long, quantities.guessed
    words = scansion.words
    counts = np.bitwise_count(words.vowel_starts).astype(np.int64)
    word, index = rows_and_places(counts)  # of every syllable, though it be elided
    first, last = set_bits(words.vowel_starts), set_bits(words.vowel_ends)
    kind = words.vowels[word] >> 2 * index & 3
    spoken = (offsets(words.syllables)[word] + index).clip(max=len(scansion.syllables.word) - 1)
    heavy, final = scansion.syllables.long[spoken], index == counts[word] - 1

    hidden = quantities.hidden[word] >> last & 1 > 0
    consonants = quantities.coda[word] + np.roll(quantities.onset, -1)[word]
    hidden |= final & ((consonants > 1) | quantities.ends_in_m[word])
    shown = np.where(heavy, (kind == LONG) & ~hidden, kind == SHORT)
    shown &= (index < words.syllables[word]) & ~scansion.syllables.open_weight[spoken]
    # A diphthong takes no macron; of two vowels run together, the metre shows only the sum.
    run_together = words.licences[word] & BIT["synizesis"] > 0
    shown = np.where(first == last, shown, ~run_together)

    def letters(syllables: Flags) -> Ints:
        return row_sums(syllables * (1 << first | 1 << last), offsets(counts))

    fixed = letters(shown) | words.glides
    long = quantities.long & ~fixed | letters(shown & heavy & (first == last))
    sure = scansion.confidence[scansion.passage.line_of_word] >= SURE
    guessed = np.where(
        sure, quantities.guessed & ~fixed, quantities.guessed | long ^ quantities.long
    )
    return long, guessed


def marked_lines(passage: Passage, long: Ints, guessed: Ints) -> list[str]:
    """A text in the user's spelling, with macrons, and a dot under each vowel that is guessed."""
    letter_end, places, notes = letter_ends(passage), [], []
    for letters, note in ((long, _LONG), (guessed, _GUESSED)):
        word = np.repeat(np.arange(len(letters)), np.bitwise_count(letters))
        places.append(letter_end(word, set_bits(letters)))
        notes.append(np.full(len(word), ord(note)))
    noted = with_inserted(passage.string, np.concatenate(places), np.concatenate(notes))
    return _NOTED.sub(lambda found: _with_marks(found[0]), noted).split("\n")


@cache
def _with_marks(noted: str) -> str:
    """The dot is left a character of its own, so that one search can delete them all."""
    vowel = noted.rstrip(_LONG + _GUESSED)
    parts = unicodedata.normalize("NFD", vowel)
    is_abbreviation = parts[0].lower() in _CONSONANTS  # as q; is, which has no vowel to mark
    if is_abbreviation or any(part in _EVIDENT for part in parts.lower()):
        return vowel
    if _LONG in noted:
        base = parts[0].translate(str.maketrans("VvJj", "UuIi"))
        vowel = unicodedata.normalize("NFC", base + MACRON + parts[1:])
    return vowel + DOT_BELOW if _GUESSED in noted and DOT_BELOW not in parts else vowel
