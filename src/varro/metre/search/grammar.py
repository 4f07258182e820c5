"""Where Latin grammar must settle what the metre cannot: the length of an ending."""

import re
from collections.abc import Iterator

import numpy as np

from varro.grammar import tag_passage
from varro.languages.latin.prosody import ADVERBS_IN_A
from varro.metre.prosody.junctions import Ending
from varro.metre.prosody.letters import Letters
from varro.metre.prosody.marks import MACRON
from varro.metre.prosody.readings import LONG, SHORT
from varro.metre.search.paths import Paths
from varro.metre.search.verses import Verses
from varro.metre.search.words import ScannedWords
from varro.support.arrays import Floats
from varro.text.ragged import row_totals

_ADJECTIVE = re.compile(r"(\w*[aeiouy][^aeiouy]+ea|ea(?=dem))((?:dem)?(?:que)?)")
TAGGED = 2.2  # the log odds that the tagger has an ending right
_LAST_SPONDEE = 7  # the element: later in the verse, a dactyl is the rule


def ending_log_odds(verses: Verses) -> Floats:
    """For each word: what its tag adds to the log odds that its last vowel is long.

    That decides an anceps, as in *moecha putida* or *natura*.
    """
    tags = tag_passage(verses.passage, punctuation=False)
    letters = Letters(verses.forms)
    last = letters.ends[verses.ids[tags.hosts]] - 1
    alone = np.bincount(tags.hosts)[tags.hosts] == 1  # without an enclitic
    a, e, i_s = letters.spell(last, "a"), letters.spell(last, "e"), letters.spell(last - 1, "is")
    plural = tags.has("Number=Plur")
    long = (a & tags.has("Case=Abl")) | (e & tags.has("ADV")) | (i_s & plural & ~tags.has("VERB"))
    short = (a & tags.has("Case=Nom", "Case=Voc", "Case=Acc")) | (e & tags.has("ADJ"))
    short |= i_s & ~plural & tags.has("Case=Nom", "Case=Gen")
    log_odds = np.zeros(len(verses.ids))
    log_odds[tags.hosts] = TAGGED * alone * (1.0 * long - short)
    return log_odds


def by_endings(paths: Paths, verses: Verses, log_odds: Floats) -> Floats:
    """How much likelier ``ending_log_odds`` make each path. Dactyls need no such help."""
    spoken = paths.pronunciations
    long = np.isin(spoken.readings.ending[spoken.reading], [Ending.LONG_VOWEL, Ending.LONG_CLOSED])
    total = row_totals(long * log_odds[verses.words(spoken.line)], spoken.starts)
    return np.exp(total[paths.pronunciation] * ~paths.patterns.schemes.dactylic[paths.metre])


def ablatives(verses: Verses, words: ScannedWords) -> Iterator[tuple[int, int, str]]:
    """The verses and words in which -ea is an ablative, with the form as it must then be read.

    *Aurea* is a dactyl, or with synizesis a spondee, but poets seldom make it one. It is read so
    only if it is an adjective, and the one noun in its verse that it can agree with ends in -ā.
    """
    found = {
        form: parts
        for form, text in enumerate(verses.forms)
        if "ea" in text and text not in ADVERBS_IN_A and (parts := _ADJECTIVE.fullmatch(text))
    }
    for word in np.flatnonzero(np.isin(verses.ids, list(found)) & (words.shape > 0)).tolist():
        stem, suffix = found[verses.ids[word]].groups()
        verse = int(np.searchsorted(verses.starts, word, "right")) - 1
        vowel = _syllable_of_a(words, word, suffix)
        if vowel >= words.syllables[word] or words.vowels[word] >> 2 * vowel & 3 != SHORT:
            continue
        nouns = [
            other
            for other in range(*verses.starts[verse : verse + 2])
            if (form := verses.forms[verses.ids[other]]).removesuffix("que").endswith("a")
            and other != word
            and not words.elided[other]
            and form not in ADVERBS_IN_A
        ]
        early = words.place[word] // 2 < _LAST_SPONDEE + (stem == "ea")
        if early and len(nouns) == 1 and _agree(verses, words, verse, word, nouns[0]):
            yield verse, word, stem + MACRON + suffix


def _syllable_of_a(words: ScannedWords, word: int, suffix: str) -> int:
    return max(int(words.vowel_starts[word]).bit_count() - 1 - len(suffix) // 3, 0)


def _agree(verses: Verses, words: ScannedWords, verse: int, adjective: int, noun: int) -> bool:
    enclitic = "que" if verses.forms[verses.ids[noun]].endswith("que") else ""
    long = words.vowels[noun] >> 2 * _syllable_of_a(words, noun, enclitic) & 3 == LONG
    if not long or (noun == verses.starts[verse + 1] - 1 and not enclitic):
        return False
    first, last = np.searchsorted(verses.of_line, [verse, verse + 1])
    tags = tag_passage(verses.passage[first:last], punctuation=False)
    word, is_noun = tags.hosts + verses.starts[verse], tags.has("NOUN", "PROPN")
    feminine = tags.has("Gender=Fem") & tags.has("Number=Sing") & tags.has("Case=Nom", "Case=Voc")
    neuter = tags.has("Gender=Neut") & tags.has("Number=Plur") & tags.has("Case=Nom", "Case=Acc")
    rivals = is_noun & (feminine | neuter) & (word != noun)
    is_adjective = tags.has("ADJ", "DET")[word == adjective].any()
    return bool(is_adjective and is_noun[word == noun].any() and not rivals.any())
