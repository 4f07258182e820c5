"""The syllables and long vowels of each word, as it is said in prose."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from varro.grammar import Tagging, tag_passage
from varro.metre.macrons import edition
from varro.metre.macrons.model import LONGEST_WORD, MacronModel, shipped_macron_model
from varro.metre.macrons.odds import Grammar, Odds
from varro.metre.metres.definitions import shipped_repertoire
from varro.metre.prosody.beam import combinations, costs_of
from varro.metre.prosody.marks import marked_forms
from varro.metre.prosody.quantities import QuantityModel, shipped_model
from varro.metre.prosody.syllables import Divisions
from varro.metre.search.corrections import read_corrections
from varro.models import ModelFile
from varro.support.arrays import Array, Flags, Floats, Ints
from varro.text import Language, Passage
from varro.text.ragged import changes, row_sums

SURE = 0.8  # a length that is less likely than this is a guess
_SURE_ODDS = np.log(SURE / (1 - SURE))
_BUDGET, _MOST_DIVISIONS = 30.0, 6


@dataclass(frozen=True, eq=False, repr=False)
class Quantities:
    """Arrays parallel to a passage's words. One that is not spelt out has no syllables."""

    syllables: Ints
    # One bit a syllable, the last lowest
    heavy: Ints  # by its vowel, or by the consonants after it in the word; mute and liquid do not
    unsure: Ints  # that is a guess
    # One bit a letter, the first lowest
    long: Ints  # the single vowels that are long by nature
    guessed: Ints  # the vowels whose length is a guess
    hidden: Ints  # those before consonants that may close their syllable, and so hide the length
    # What matters where two words meet
    onset: Ints  # the consonants before the first vowel; mute and liquid count as one
    coda: Ints  # those after the last
    ends_in_m: Flags
    models: list[ModelFile]


def find_quantities(
    passage: Passage,
    tags: Callable[[], Tagging] | None = None,
    *,
    as_edited: bool = True,
    models: tuple[QuantityModel, MacronModel] | None = None,
) -> Quantities:
    """Latin is tagged, by ``tags`` if that is given. In Greek the accents serve instead.

    ``as_edited`` heeds the text's macrons, its u and v, its abbreviations and any corrections.
    """
    model = models[0] if models else shipped_model(passage.language)
    forms, ids = _forms(passage, as_edited)
    tagging = None
    if len(ids) and not passage.work.language.prosody.writes_accents:
        tagging = tags() if tags else tag_passage(passage)
    consonants, spelt_out = np.full(len(ids), edition.UNTOLD), np.ones(len(ids), bool)
    if tagging is not None and as_edited:
        consonants = edition.printed_consonants(passage)
        spelt_out = ~edition.numerals_and_abbreviations(passage, tagging)
    if tagging is None:
        first, distinct = _distinct(ids)
        grammar = None
    else:
        host = np.searchsorted(tagging.hosts, np.arange(len(ids))).clip(max=len(tagging) - 1)
        tag = tagging.tag_ids[host]
        length = np.array(list(map(len, tagging.form_table)), np.int64)[tagging.form_ids[host]]
        first, distinct = _distinct(ids, tag, length, consonants)
        macron_model = models[1] if models else shipped_macron_model()
        grammar = Grammar(tagging.tag_table, tag[first], length[first], macron_model)
    odds = Odds(forms, ids[first], model, grammar)
    syllabic = edition.as_printed(odds.syllabic(), odds, consonants[first])
    divisions = _likeliest_divisions(odds, ids[first], syllabic)
    spelt_out &= _pronounceable(divisions, passage.work.language)[distinct]
    columns = _read(odds, divisions)
    files = model.file, grammar.model.file if grammar else None, tagging.model if tagging else None
    fields: dict[str, Array] = {name: its[distinct] * spelt_out for name, its in columns.items()}
    return Quantities(**fields, models=list(filter(None, files)))


def _forms(passage: Passage, as_edited: bool) -> tuple[list[str], Ints]:
    if as_edited:
        corrections = read_corrections(passage, shipped_repertoire(passage.language))
        forms, ids, _ = marked_forms(passage, corrections.forms, corrections.words)
    else:
        forms, ids = passage.distinct_words()
    return passage.work.language.prosody.respell(forms), ids


def _distinct(*columns: Ints) -> tuple[Ints, Ints]:
    """A word for each distinct row of some columns, and each word's place among those."""
    order = np.lexsort(columns)
    new = np.any([changes(column[order]) for column in columns], axis=0)
    places = np.empty(len(order), np.int64)
    places[order] = new.cumsum() - 1
    return order[new], places


def _likeliest_divisions(odds: Odds, form: Ints, syllabic: Floats) -> Divisions:
    letters = odds.vowels.letters
    readable = (letters.ends - letters.starts <= LONGEST_WORD)[form]
    costs = np.column_stack(costs_of(syllabic))
    word, choices, cost = combinations(
        odds.starts, costs, np.where(readable, 0, np.inf), _BUDGET, _MOST_DIVISIONS
    )
    cost[~Divisions(odds.vowels, form[word], choices).possible] = np.inf
    best = np.zeros(len(form), np.int64)  # no syllables, for a word that cannot be read
    order = np.argsort(-cost)
    best[word[order]] = choices[order]
    return Divisions(odds.vowels, form, best)


def _pronounceable(divisions: Divisions, language: Language) -> Flags:
    """The words in the language's own alphabet that have a syllable or, as δ᾽, have lost one."""
    letters, form = divisions.vowels.letters, divisions.form
    native = letters.among(letters.starts[form], language.alphabet)
    return native & ((divisions.counts > 0) | letters.among(letters.ends[form] - 1, "'"))


def _read(odds: Odds, divisions: Divisions) -> dict[str, Array]:
    """The fields of ``Quantities``, for each distinct word."""
    d, letters = divisions, odds.vowels.letters
    item = odds.starts[d.division] + d.vowel - odds.vowels.starts[d.form[d.division]]
    long_odds = np.full(len(item), np.inf)
    long_odds[~d.diphthong] = odds.long(item[~d.diphthong], d.closed[~d.diphthong])
    long, guessed = long_odds > 0, np.abs(long_odds) < _SURE_ODDS
    closed = d.closed | (d.may_close & ~d.mute_and_liquid)
    from_end, letter = d.counts[d.division] - 1 - d.index, odds.letter[item]
    start, end = letters.starts[d.form], letters.ends[d.form]
    return {
        "syllables": d.counts,
        "heavy": row_sums((long | closed) << from_end, d.starts),
        "unsure": row_sums((guessed & ~closed) << from_end, d.starts),
        "long": row_sums((long & ~d.diphthong) << letter, d.starts),
        "guessed": row_sums(guessed << letter, d.starts),
        "hidden": row_sums((d.closed | d.may_close) << letter, d.starts),
        "onset": d.onset - ((d.onset == 2) & letters.mute_and_liquid(start)),
        "coda": row_sums(d.consonants * (from_end == 0), d.starts),
        "ends_in_m": letters.among(end - 1, "m"),
    }
