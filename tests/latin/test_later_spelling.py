import pytest

import varro
from tests.readers.test_plain import AENEID, CAESAR
from varro.metre import scan_passage
from varro.metre.writing import divided_lines, macronised_lines
from varro.readers import load, parse


@pytest.mark.parametrize(
    ("later", "classical"),
    [
        ("hec michi celum preter terre nichil", "haec mihi caelum praeter terrae nihil"),
        ("eciam gracia dampnum ymago que sue", "etiam gratia damnum imago quae suae"),
        ("celumque Romeque penam", "caelumque Romaeque poenam"),
        ("coelum foemina lachrymas caeteri sylvae", "caelum femina lacrimas ceteri silvae"),
        (
            "& &c. atq; deniq́; omnib; cęlum tẽpore cũ",
            "et etc atque denique omnibus caelum tempore cum",
        ),
    ],
)
def test_later_spelling_counts_as_the_classical(later, classical):
    passage = parse(later, language="latin")
    assert (passage.words, passage.lines) == (parse(classical).words, [later])


def test_classical_words_stay(remedia):
    words = "equus ille vere bene abitu hora ora relligio caeli vite"
    assert parse(f"michi {words}").words[1:] == parse(words).words
    for passage in (load(remedia), parse("\n".join(AENEID + CAESAR))):
        assert passage.words == list(map(varro.readers.normalise, passage.spellings))


def test_it_scans_and_tags_alike():
    classical = [AENEID[0], AENEID[7], "Haec ubi dicta dedit, caelumque aspexit apertum"]
    later = [line.replace("ae", "e").replace("mihi", "michi") for line in classical]
    texts = [parse("\n".join(lines)) for lines in (classical, later)]
    first, second = (list(varro.scan(text).tables["lines"]["quantities"]) for text in texts)
    assert first == second
    first, second = (varro.tag(text).tables["words"] for text in texts)
    assert first[["lemma", "upos", "feats"]].equals(second[["lemma", "upos", "feats"]])
    assert "michi" in list(second["form"])


def test_syllables_and_macrons_fall_on_the_letters_as_spelt():
    lines = [
        "Hec michi celestes prebebant munera nimphe,",
        "presentesq; deos & lachrymosa videt.",
        "Flebilis eternas lachryme testantur amicas",
    ]
    scansion = scan_passage(parse("\n".join(lines), language="latin"))
    assert divided_lines(scansion) == [
        "Hec mi·chi ce·les·tes pre·be·bant mu·ne·ra nim·phe,",
        "pre·sen·tes·q; de·os & la·chry·mo·sa vi·det.",
        "Fle·bi·lis e·ter·nas la·chry·me tes·tan·tur a·mi·cas",
    ]
    assert macronised_lines(scansion)[:2] == [
        "Hec michi celestēs prebēbant mūnera nimphe,",
        "presentēsq; deōs & lachrymōsa videt.",
    ]
