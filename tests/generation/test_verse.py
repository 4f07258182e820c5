import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro.generation.alphabet import WORDS, plain_line
from varro.generation.composing.verse import MetricalVocabulary, State, WordShapes, metre_rules
from varro.metre import scan_passage
from varro.readers import parse

VOCABULARY = WORDS.findall(
    "arma uirumque cano troiae qui primus ab oris italiam fato profugus litora multum ille et "
    "terris iactatus alto ui superum saeuae memorem iunonis ob iram multa quoque bello passus dum "
    "conderet urbem est in amor tua nox puella stat patris o atque mihi"
)


def may_be_written(line, metre):
    words = WORDS.findall(plain_line(line))
    fitting, states = MetricalVocabulary(metre, WordShapes(words)), frozenset([State()])
    for word in range(len(words)):
        states = fitting.after(states, word)
    return metre_rules(metre).ends(states)


@pytest.mark.parametrize(
    ("line", "metre"),
    [
        ("Arma virumque cano, Troiae qui primus ab oris", "hexameter"),
        ("Monstrum horrendum, informe, ingens, cui lumen ademptum", "hexameter"),
        ("Infandum, regina, iubes renovare dolorem", "hexameter"),
        ("Aurea prima sata est aetas, quae vindice nullo", "hexameter"),
        ("Edere, materia conveniente modis", "pentameter"),
    ],
)
def test_usual_verses_may_be_written(line, metre):
    assert may_be_written(line, metre)


@pytest.mark.parametrize(
    ("line", "metre"),
    [
        ("Posthabita coluisse Samo: hic illius arma", "hexameter"),  # hiatus
        ("Cara deum suboles, magnum Iovis incrementum", "hexameter"),  # spondaic fifth foot
        ("Parturient montes, nascetur ridiculus mus", "hexameter"),  # final monosyllable
        ("Sparsis hastis longis campus splendet et horret", "hexameter"),  # no caesura
        ("Hic cursus fuit", "hexameter"),
        ("Contactum nullis ante cupidinibus", "pentameter"),  # a long last word
        ("Arma virumque cano, Troiae qui primus ab oris", "pentameter"),
    ],
)
def test_rarities_may_not(line, metre):
    assert not may_be_written(line, metre)


@given(st.sampled_from(["hexameter", "pentameter"]), st.data())
def test_any_choice_of_fitting_words_makes_a_verse_that_scans(metre, data):
    fitting, states, line = (
        MetricalVocabulary(metre, WordShapes(VOCABULARY)),
        frozenset([State()]),
        [],
    )
    while not metre_rules(metre).ends(states):
        fits = fitting.fitting(states).nonzero()[0].tolist()
        fits = [word for word in fits if VOCABULARY[word] not in line] or fits
        word = data.draw(st.sampled_from(fits))
        states, line = fitting.after(states, word), [*line, VOCABULARY[word]]
    assert scan_passage(parse(" ".join(line), language="latin", form="verse"), metre).metre == [
        metre
    ]
