import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro.generation.alphabet import WORDS, plain_line
from varro.generation.composing.verse import HABITS, LINE_START, metre_rules, typed_shapes
from varro.grammar import LONG, SHORT
from varro.metre import scan_passage
from varro.readers import parse

VOCABULARY = WORDS.findall(
    "arma uirumque cano troiae qui primus ab oris italiam fato profugus litora multum ille et "
    "terris iactatus alto ui superum saeuae memorem iunonis ob iram multa quoque bello passus dum "
    "conderet urbem est in amor tua nox puella stat patris o atque mihi uidere amare"
)


def may_be_written(line, metre):
    rules = metre_rules(metre)
    return rules.ends(rules.after(LINE_START, *typed_shapes(WORDS.findall(plain_line(line)))))


@pytest.mark.parametrize(
    ("line", "metre"),
    [
        ("Arma virumque cano, Troiae qui primus ab oris", "hexameter"),
        ("Monstrum horrendum, informe, ingens, cui lumen ademptum", "hexameter"),
        ("Infandum, regina, iubes renovare dolorem", "hexameter"),
        ("Aurea prima sata est aetas, quae vindice nullo", "hexameter"),
        ("Edere, materia conveniente modis", "pentameter"),
        ("Cui dono lepidum novum libellum", "hendecasyllable"),
        ("Integer vitae scelerisque purus", "sapphic"),
        ("Terruit urbem", "adonic"),
        ("Ibis Liburnis inter alta navium", "trimeter"),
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


@given(st.sampled_from(list(HABITS)), st.data())
def test_any_choice_of_fitting_words_makes_a_verse_that_scans(metre, data):
    rules, states, line = metre_rules(metre), LINE_START, []
    shapes = dict(zip(VOCABULARY, typed_shapes(VOCABULARY), strict=True))
    while not rules.ends(states):
        fits = [word for word in shapes if rules.after(states, shapes[word])]
        word = data.draw(st.sampled_from([word for word in fits if word not in line] or fits))
        states, line = rules.after(states, shapes[word]), [*line, word]
    verse = parse(" ".join(line), language="latin", form="verse")
    assert scan_passage(verse, metre).metre == [metre]


def test_the_metre_settles_a_final_a_unless_it_is_elided_or_last():
    def endings(line):
        quantities = metre_rules("hexameter").final_quantities(
            LINE_START, typed_shapes(line.split())
        )
        return [
            each[0] for word, each in zip(line.split(), quantities, strict=True) if word[-1] == "a"
        ]

    assert endings("ibant obscuri magna sub nocte per umbram") == [LONG]
    assert endings("alta domo maeret magna stratisque relicta") == [SHORT, LONG, 0]
