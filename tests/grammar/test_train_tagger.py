import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import varro
from varro import VarroError
from varro.grammar.tagger.keys import Spellings, join
from varro.grammar.tagger.network import LONGEST_SENTENCE, pieces
from varro.readers import parse

NOUNS, VERBS = ["puell", "ros", "terr", "aqu", "regin", "femin"], ["am", "laud", "port", "uoc"]


@pytest.fixture
def briefly(monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr("varro.grammar.training.trainable._FEWEST_STEPS", 80)


def test_a_treebank_needs_no_lemmas_and_plain_text_is_used(briefly, write, treebank, tmp_path):
    rows = re.sub(r"(?m)^(\d+\t\S+\t)\S+", r"\1_", treebank(NOUNS[:4], VERBS))
    model = tmp_path / "mine.safetensors"
    plain = parse("Regina feminam laudat. Aquam portat puella.", language="latin")
    given = write(rows, "train.conllu")
    varro.train("tagger", given, unlabelled=[plain], output=model, language="latin")
    words = varro.tag(parse("Puella rosam amat", language="latin"), model=model).tables["words"]
    assert " ".join(words.upos) == "NOUN NOUN VERB" and set(words.lemma) == {"_"}


def test_a_tagger_learns_endings_and_applies_them_to_new_words(write, treebank, tmp_path):
    pytest.importorskip("torch")
    model = tmp_path / "mine.safetensors"
    known = write(treebank(NOUNS, VERBS), "train.conllu")
    new = write(treebank(["silu", "stell", "insul"], ["spect"]), "test.conllu")
    report = varro.train("tagger", known, output=model, test=[new], licence="CC0", language="latin")
    assert report.summary["accuracy"] == report.summary["feats_accuracy"] == 1
    tagged = varro.tag(parse("Filia coronam parat.", language="latin"), model=model)
    assert tagged.tables["words"].lemma.tolist() == ["filia", "corona", "paro", "."]
    assert tagged.summary["licence"] == "CC0" and "commercial" not in tagged.render("text")


def test_refusals(write, treebank, tmp_path, monkeypatch):
    monkeypatch.setattr("varro.support.extras.find_spec", lambda name: True)
    file, model = write(treebank(NOUNS, VERBS), "train.conllu"), tmp_path / "model.safetensors"
    for texts, options, message in [
        ([], {}, "Give CoNLL-U"),
        ([write("Gallia est omnis divisa in partes tres.")], {}, "not CoNLL-U"),
        ([write(treebank(NOUNS[:2], VERBS), "few.conllu")], {}, "only 6 annotated words"),
        ([file], {"test": [file]}, "both for training and as a test"),
        ([file], {"unlabelled": [write("ἐν ἀρχῇ ἦν ὁ λόγος", "john.txt")]}, "one language"),
        ([file], {"epochs": 0}, "epochs"),
        ([file], {"output": file}, "would replace"),
        ([file], {"output": tmp_path / "missing" / "model"}, "there is no folder"),
    ]:
        with pytest.raises(VarroError, match=message):
            varro.train("tagger", *texts, **{"output": model, **options})
    with monkeypatch.context() as patch, pytest.raises(VarroError, match="permission denied"):
        patch.setattr("os.access", lambda path, mode: False)
        varro.train("tagger", file, output=model)
    monkeypatch.setattr("varro.support.extras.find_spec", lambda name: None)
    with pytest.raises(VarroError, match=r"pip install .*\[neural\]"):
        varro.train("tagger", file, output=model)
    assert not model.exists()


WORDS = st.lists(st.text("abc", min_size=1, max_size=4), max_size=20)


@given(WORDS, WORDS)
def test_keys_match_just_where_strings_do(table, queries):
    table.sort(key=lambda word: Spellings([word]).whole[0])
    pairs = zip(*join(Spellings(table).whole, Spellings(queries).whole), strict=True)
    equal = [(q, t) for q, a in enumerate(queries) for t, b in enumerate(table) if a == b]
    assert list(pairs) == equal


@given(st.lists(st.integers(1, 1000), min_size=1, max_size=10))
def test_long_sentences_are_read_in_pieces(lengths):
    sentence_starts = np.cumsum([0, *lengths])
    starts, sizes = pieces(sentence_starts)
    assert set(sentence_starts[:-1]) <= set(starts) and sizes.sum() == sum(lengths)
    assert sizes.min() > 0 and sizes.max() <= LONGEST_SENTENCE


def test_a_greek_tagger_keeps_xpos_and_resumes(briefly, write, tmp_path, monkeypatch, capsys):
    from varro.nn.loop import TrainingLoop

    cases = [("ος", "n-s---mn-", "Case=Nom"), ("ον", "n-s---ma-", "Case=Acc")]
    sentences = [
        "".join(
            f"{n}\t{stem}{ending}\t{stem}ος\tNOUN\t{xpos}\t{feats}\t_\t_\t_\t_\n"
            for n, (ending, xpos, feats) in enumerate(cases[::order], 1)
        )
        for stem in ("λόγ", "νόμ", "πόν", "φίλ", "χρόν", "τόπ")
        for order in (1, -1)
    ]
    treebank, model = write("\n".join(sentences), "greek.conllu"), tmp_path / "greek.safetensors"
    step, steps = TrainingLoop.step, []

    def interrupted(self, batches, rate):
        steps.append(batches)
        if len(steps) == 40:
            raise KeyboardInterrupt
        return step(self, batches, rate)

    monkeypatch.setattr(TrainingLoop, "step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        varro.train("tagger", treebank, output=model, epochs=1)
    varro.train("tagger", treebank, output=model, epochs=1)
    assert "Resuming" in capsys.readouterr().err and len(steps) < 90
    assert not list(tmp_path.glob("*.checkpoint"))
    words = varro.tag(parse("βίον κόσμος"), model=model).tables["words"]
    assert words.lemma.tolist() == ["βίος", "κόσμος"]
    assert words.xpos.tolist() == ["n-s---ma-", "n-s---mn-"]
