import unicodedata
from itertools import pairwise

import pytest

from varro.readers import parse


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Iuuenis uenit Juvenis venit IVVENIS VENIT", "iuuenis uenit " * 3),
        ("Rōmānī Cæsar CÆSAR aër pœna ﬁnis", "romani caesar caesar aer poena finis"),
        ("a[d]que <et> viden' ut", "adque et uiden ut"),
    ],
)
def test_spelling(text, words, form):
    text = unicodedata.normalize(form, text)
    passage = parse(text)
    assert (passage.words, passage.lines) == (words.split(), [text])


@pytest.mark.parametrize("respell", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    "sentences",
    [
        ["M'. Acilius a. d. III Kal. Mart. venit.", "Cn. Pompeius abiit."],
        ["Venit a. d. IV. Non. Ian. ad nos.", "Alii non.", "Scio id.", "Vale."],
        ["Dixit: “Veni.”", "Quid agis?", "'Quid?' inquit.", "Tace!"],
        ["Milia passuum X.", "Inde . . . rediit; tum: nihil."],
    ],
)
def test_sentences(sentences, respell):
    starts = parse(respell(" ".join(sentences))).sentence_starts
    assert [b - a for a, b in pairwise(starts)] == [len(parse(s).words) for s in sentences]
