import re
import subprocess
import sys
import unicodedata

import conllu
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import varro
from varro import VarroError
from varro.document import Document
from varro.grammar import LONG, SHORT, Tag, read_tagging, tag_passage
from varro.grammar.scoring import agree
from varro.metre.final_syllables import final_quantities
from varro.readers import load, parse

CAESAR = (
    "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam "
    "qui ipsorum lingua Celtae, nostra Galli appellantur. Horum omnium fortissimi sunt Belgae."
)
GOLD = """# sent_id = first
# text = Senatus populusque venit.
1	Senatus	senatus	NOUN	_	Case=Nom|Number=Sing	4	nsubj	_	_
2-3	populusque	_	_	_	_	_	_	_	_
2	populus	populus	ADJ	_	Case=Nom|Number=Sing	1	conj	_	_
3	que	que	CCONJ	_	_	2	cc	_	_
4	venit	venio	VERB	_	_	0	root	_	SpaceAfter=No
5	.	.	PUNCT	_	_	4	punct	_	_

# sent_id = second
1	cum	cum	ADP	_	_	_	_	_	_
2	militibus	wrong	NOUN	_	Case=Abl|Number=Plur	_	_	_	_
3	turresque	turris	NOUN	_	Case=Acc|Number=Plur	_	_	_	_
4	cepit	capio	VERB	_	_	_	_	_	_

"""


def tagged(text, **reading):
    return tag_passage(parse(text, language="latin", **reading))


def analyses(text):
    tagging = tagged(text)
    return list(zip(tagging.forms, tagging.lemmas, tagging.upos, tagging.feats, strict=True))


def test_words_have_citations_spellings_lemmas_and_grammar(write):
    text = write("<verg. aen. 1.1> Arma virumque cano, Troiae qui primus ab oris\n", "a.tess")
    words = varro.tag(text).tables["words"]
    assert list(words.columns) == ["ref", "form", "lemma", "upos", "feats"]
    assert set(words.ref) == {"1.1"}
    assert " ".join(words.form) == "Arma virum que cano , Troiae qui primus ab oris"
    assert " ".join(words.lemma) == "arma uir que cano , Troia qui primus ab ora"
    assert " ".join(words.upos) == "NOUN NOUN CCONJ VERB PUNCT PROPN PRON ADJ ADP NOUN"
    assert words.feats[1] == "Case=Acc|Gender=Masc|Number=Sing"


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("populusque atque quisque", "populus que atque quisque"),
        ("ratione sermone videsne", "ratione sermone uides ne"),
        ("Cumque optima quaeque seque, quaeque", "cum que optima quaeque se que quae que"),
        ("opust, necessest Magone", "opus st necesse st magone"),
        ("Ciceroneque mecum pluresve", "cicerone que me cum plures ue"),
        ("patriane an exsiliove suave", "patria ne an exsilio ue suaue"),
    ],
)
def test_enclitics(text, forms):
    assert " ".join(tagged(text).forms) == forms


@pytest.mark.parametrize(
    ("mask", "text", "found"),
    [
        ("cum_clauses", "Cum haec dixisset, cum legatis discessit.", [0]),
        ("quod_clauses", "Gaudeo quod vales, et donum quod misisti accepi.", [1]),
        ("adverbial_ut", "Hortatur, ut supra diximus, ut fortiter pugnent.", [1]),
        ("relatives", "Quem vidisti? Hominem quem quaerebas vidi.", [3]),
        ("superlatives", "Vir optimus et acerrimus primus dissimulat pulcherrime.", [1, 3, 6]),
        ("gerunds", "Cupidus videndi ad urbem capiendam nondum venit.", [1]),
        ("gerundives", "Cupidus videndi ad urbem capiendam nondum venit.", [4]),
    ],
)
def test_the_distinctions_that_features_need(mask, text, found):
    assert np.flatnonzero(getattr(tagged(text), mask)).tolist() == found


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("v", "u"),
        lambda text: text.replace("divisa", "dīvīsa").replace("ae", "æ"),
        lambda text: unicodedata.normalize("NFD", text.replace("a", "ā")),
        lambda text: text.upper().replace("U", "V"),
        str.lower,
    ],
)
def test_spelling_makes_no_difference(respell):
    assert analyses(respell(CAESAR)) == analyses(CAESAR)


def test_a_sentence_is_tagged_alike_wherever_it_stands():
    others = "Quo usque tandem abutere, Catilina, patientia nostra? " * 300
    assert analyses(others + CAESAR)[-len(analyses(CAESAR)) :] == analyses(CAESAR)


def test_unknown_words_get_lemmas_by_analogy():
    assert tagged("Milites blorgationibus splendificaverunt.").lemmas[1:].tolist() == [
        "blorgatio",
        "splendifico",
    ]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Tu consul crearis.", "tu consul creo"),
        ("Hoc diu optaramus.", "hic diu opto"),
        ("Dixit se regem sequuturum esse.", "dico sui rex sequor sum"),
        ("Tu locutu's mecum. Ubi tu's?", "tu loquor sum ego cum ubi tu sum"),
        ("Factum'st bene.", "facio sum bene"),
    ],
)
def test_contracted_and_unusual_forms_get_real_lemmas(text, lemmas):
    assert " ".join(tagged(text).lemmas) == lemmas


def test_prodelision_is_cut_at_its_apostrophe():
    words = varro.tag(parse("Tu locutu's. Factum'st bene.", language="latin")).tables["words"]
    assert " ".join(words.form) == "Tu locutu 's . Factum 'st bene ."


def test_a_medieval_treebank_is_read_in_classical_spelling(write):
    forms = ["Hec", "michi", "de", "celo", "precium", "erat"]
    rows = "".join(f"{n}\t{form}" + "\t_" * 8 + "\n" for n, form in enumerate(forms, 1))
    words = varro.tag(write(rows, "charter.conllu")).tables["words"]
    assert " ".join(words.lemma) == "hic ego de caelum pretium sum"


@pytest.mark.parametrize(("quantity", "case"), [(LONG, "Abl"), (SHORT, "Nom")])
def test_a_final_quantity_settles_the_case(quantity, case):
    verse = parse("terra tremit", language="latin", form="verse")
    tagging = tag_passage(verse, quantities=lambda: np.array([[quantity, 0, 0], [0, 0, 0]]))
    assert f"Case={case}" in tagging.feats[0]


def test_the_scansion_gives_the_final_quantities():
    lines = (
        "quidve dolens regina deum tot volvere casus\nhic currus fuit, hoc regnum dea gentibus esse"
    )
    document = Document(parse(lines, language="latin", form="verse"))
    quantities = final_quantities(document.scansion)
    assert quantities[2].tolist() == [SHORT, LONG, LONG]  # rēgīnă
    assert quantities[6].tolist() == [0, LONG, 0]  # the last syllable of a verse tells nothing
    assert document.tags.lemmas[document.tags.spelt("uoluere")].tolist() == ["uoluo"]


def test_abbreviations_figures_and_greek():
    report = varro.tag(parse('M\'. Acilius et C. Caesar 12 λόγους scripserunt. "Vale."'))
    words = report.tables["words"].set_index("form")
    assert words.lemma[["M'.", "C."]].tolist() == ["Manius", "Gaius"]
    assert words.upos[["12", "λόγους"]].tolist() == ["NUM", "X"]
    assert conllu.parse(report.render("conllu"))[1].metadata["text"] == '"Vale."'


PIECES = ["arma", "virumque", "C.", "vidēsne", "fact<um>st", "λόγος", "que", "a" * 40, "12", "..."]


@given(st.lists(st.sampled_from([*PIECES, *' ,.?"(†\n', " ", " "]), max_size=25))
def test_conllu_is_valid_and_loses_nothing(pieces):
    passage = parse("Roma " + "".join(pieces), language="latin", input_format="text")
    written = ""
    for sentence in conllu.parse(varro.tag(passage).render("conllu")):
        ids = [token["id"] for token in sentence if isinstance(token["id"], int)]
        assert ids == list(range(1, len(ids) + 1))
        text, joined = "", 0
        for token in sentence:
            assert token["form"] and token["lemma"]
            if isinstance(token["id"], tuple) or token["id"] > joined:
                text += token["form"] + " " * ("SpaceAfter" not in (token["misc"] or {}))
            joined = token["id"][2] if isinstance(token["id"], tuple) else joined
        assert text.strip() == sentence.metadata["text"]
        written += text
    assert re.sub(r"\s", "", written) == re.sub(r"\s", "", passage.string)


def test_conllu_keeps_its_words_and_sentences_but_not_its_annotation(write):
    sentences = conllu.parse(varro.tag(write(GOLD, "gold.conllu")).render("conllu"))
    for ours, theirs in zip(sentences, conllu.parse(GOLD), strict=True):
        assert [(t["id"], t["form"]) for t in ours] == [(t["id"], t["form"]) for t in theirs]
        assert ours.metadata["sent_id"] == theirs.metadata["sent_id"]
    assert sentences[0].metadata["text"] == "Senatus populusque venit."
    assert (sentences[0][2]["upos"], sentences[0][2]["head"]) == ("NOUN", None)
    assert [token["lemma"] for token in sentences[1]] == ["cum", "miles", "turris", "capio"]


def test_our_own_conllu_reads_back_as_the_same_tagging(write):
    passage = parse(f"{CAESAR} C. Caesar mecum venitque.")
    ours = tag_passage(passage)
    again = load(write(varro.tag(passage).render("conllu"), "tagged.conllu"))
    for tagging in (read_tagging(again), tag_passage(again)):
        for column in ("hosts", "forms", "lemmas", "upos", "feats", "sentence_starts"):
            assert getattr(tagging, column).tolist() == getattr(ours, column).tolist()


def test_a_passage_of_conllu(write):
    report = varro.tag(write(GOLD, "gold.conllu"), passage="second")
    assert " ".join(report.tables["words"].form) == "cum militibus turresque cepit"


def test_scoring(write):
    report = varro.tag(write(GOLD, "gold.conllu"), score=True)
    assert report.summary["accuracy"] == report.summary["lemma_accuracy"] == 7 / 8
    assert report.summary["macro_f1"] == pytest.approx((0 + 1 + 1 + 6 / 7 + 1) / 5)
    scores = report.tables["scores"].set_index("subset")
    assert scores.words.to_dict() == {"all": 8, "cum": 1, "ut": 0, "quod": 0}


def test_inflections_agree_across_conventions():
    gerund = Tag("VERB", "Aspect=Prosp|Case=Gen|Gender=Masc,Neut|VerbForm=Ger|Voice=Pass")
    assert agree(gerund, Tag("VERB", "Aspect=Prosp|Case=Gen|Gender=Neut|VerbForm=Part|Voice=Pass"))
    assert not agree(gerund, Tag("VERB", gerund.feats.replace("Masc,Neut", "Fem")))
    assert not agree(gerund, Tag("VERB", gerund.feats.replace("=Gen", "=Dat")))


def test_refusals(write):
    with pytest.raises(VarroError, match="not CoNLL-U"):
        varro.tag(write(CAESAR), score=True)
    with pytest.raises(VarroError, match="no word a Universal Dependencies part of speech"):
        varro.tag(write(re.sub(r"\t[A-Z]{3,}\t", "\t_\t", GOLD), "bare.conllu"), score=True)
    with pytest.raises(VarroError, match="not a Varro model"):
        varro.tag(write(CAESAR), model=write("text", "model.safetensors"))


@pytest.mark.parametrize("format", ["text", "html", "json", "conllu"])
def test_the_licence_is_stated(format):
    assert "CC BY-NC-SA" in " ".join(varro.tag(parse(CAESAR)).render(format).split())


def test_tagging_needs_no_torch(write):
    script = "import sys, varro; varro.tag(sys.argv[1]); assert 'torch' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", script, write(CAESAR)]).returncode == 0


@pytest.mark.parametrize("work", ["Tacitus_TacAgricola_TacAgric", "Seneca_Oedipus_SenOedip"])
def test_accuracy_on_works_left_out(data, work):
    from training.tagger_latin import read_lasla
    from varro.grammar import load_tagger
    from varro.grammar.scoring import evaluate

    summary = evaluate(load_tagger(), read_lasla([data / "lasla" / f"{work}.conllu"])).summary
    assert summary["accuracy"] > 0.965 and summary["lemma_accuracy"] > 0.965
    assert summary["feats_accuracy"] > 0.89
