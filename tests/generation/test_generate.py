import json
import subprocess
import sys

import pytest

from varro import VarroError
from varro.generation import generate, judge
from varro.generation.known import KnownLatin
from varro.metre import scan_passage
from varro.models import shipped
from varro.readers import parse
from varro.text.runs import passage_hashes


def lines_of(**options):
    return list(generate(**{"seed": 0, **options}).blocks[0].columns["text"])


def as_verse(lines):
    return parse("\n".join(lines), language="latin", form="verse")


@pytest.mark.parametrize(
    ("author", "metres"), [("Virgil", ["hexameter"] * 2), ("ovidius", ["hexameter", "pentameter"])]
)
def test_verse_scans_in_attested_words_that_are_not_copied(author, metres):
    verse = as_verse(lines_of(author=author, lines=10))
    scansion, words = scan_passage(verse), passage_hashes(verse)
    assert scansion.metre == metres * 5
    syllables = scansion.syllables
    assert syllables.line[scansion.main_caesura & syllables.ictus].tolist() == list(range(10))
    assert KnownLatin().attests(words).all()
    known, written = KnownLatin(), verse.words
    assert not any(known.may_hold(written[n : n + 5]) for n in range(len(written) - 4))
    assert known.may_hold(["arma", "uirumque", "cano", "troiae", "qui"])
    assert verse.lines[-1][-1] in ".?!"


@pytest.mark.parametrize(
    ("options", "metres"),
    [
        ({"author": "Catullus"}, ["hendecasyllable"] * 4),
        ({"author": "Horace"}, ["sapphic"] * 3 + ["adonic"]),
        ({"author": "Seneca", "form": "trimeter"}, ["trimeter"] * 4),
    ],
)
def test_other_metres_scan(options, metres):
    assert scan_passage(as_verse(lines_of(lines=4, **options))).metre == metres


def test_required_words_appear_even_if_unknown():
    verse = as_verse(lines_of(author="Ovid", lines=2, include=["Barbarula", "lūna"]))
    assert "Barbarula" in verse.lines[0]
    assert "lūna" in verse.lines[1].lower()
    assert scan_passage(verse).metre == ["hexameter", "pentameter"]
    prose = " ".join(lines_of(author="Caesar", words=1, include="elephantos, noctu")).lower()
    assert "elephantos" in prose
    assert "noctu" in prose


def test_one_seed_gives_one_text_and_the_prompts_last_word_matters():
    first = lines_of(author="Caesar", prompt="Olim sapiens vir nomine Rufo erat", lines=2)
    assert first == lines_of(author="Caesar", prompt="Olim sapiens vir nomine Rufo erat", lines=2)
    other = lines_of(author="Caesar", prompt="Olim sapiens vir nomine Rufo venit", lines=2)
    assert first[0].startswith("Olim sapiens vir nomine Rufo erat")
    assert " ".join(first).split()[6:] != " ".join(other).split()[6:]
    assert first != lines_of(
        author="Caesar", prompt="Olim sapiens vir nomine Rufo erat", lines=2, seed=1
    )


def test_a_seed_that_was_drawn_repeats_the_text():
    report = generate(author="Livy", lines=1)
    assert lines_of(author="Livy", lines=1, seed=report.summary["seed"]) == list(
        report.tables["lines"].text
    )


def test_a_length_in_words_ends_with_a_sentence_or_a_couplet():
    prose = lines_of(author="Cicero", words=60)
    assert len(" ".join(prose[:-1]).split()) < 60 <= len(" ".join(prose).split())
    assert len(lines_of(author="Ovid", words=20)) == 4


@pytest.mark.parametrize(
    "prompt",
    [
        "Arma virumque cano,",
        "ARMA VIRVMQVE",
        "Rōmānī",
        "O utinam",
        "Arma virumque cano, Troiae qui primus ab oris",
        "Arma virumque cano, Troiae qui primus ab oris,",
        "Arma virumque cano, Troiae qui primus ab oris / Italiam fato profugus Laviniaque",
    ],
)
def test_verse_goes_on_from_the_prompt_as_it_was_typed(prompt):
    lines = lines_of(author="Vergil", prompt=prompt, lines=3)
    assert " / ".join(lines).startswith(prompt)
    assert scan_passage(as_verse(lines)).metre == ["hexameter"] * 3


def test_a_famous_opening_is_not_completed(write):
    source = write("Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae.")
    lines = lines_of(author="Caesar", prompt="Gallia est omnis divisa", lines=1, temperature=0.2)
    assert judge(as_verse(lines), sources=[source]).summary["longest_borrowing"] == 4


def test_lines_are_delivered_before_the_rest_is_written():
    class Enough(Exception):
        pass

    def stop(line):
        raise Enough(line)

    with pytest.raises(Enough, match=r"\w+ \w+"):
        generate(author="Lucan", lines=10_000, seed=0, on_line=stop)


@pytest.mark.parametrize("format", ["text", "json", "csv", "html"])
def test_every_format_says_that_the_text_is_generated(format):
    assert "generated in the style of Seneca" in generate(author="Seneca", lines=1).render(format)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"author": "Vergill"}, "no author 'Vergill'. Did you mean Vergil"),
        ({"author": "Homer"}, "Choose from: Caesar, Catullus, Cicero"),
        ({"model": "absent.safetensors"}, "no model file absent"),
        ({"backend": "lora", "model": "absent.safetensors"}, "no model file absent"),
        ({"model": shipped("attested-words")}, "is an? 'attested-words' model"),
        ({"form": "prose"}, "no prose by Vergil"),
        ({"lines": 0}, "--lines must be from 1"),
        ({"lines": 2, "words": 5}, "not both"),
        ({"temperature": float("nan")}, "--temperature"),
        ({"seed": -1}, "--seed"),
        ({"backend": "gpt"}, "no --backend 'gpt'"),
        ({"url": "http://127.0.0.1/v1"}, "--backend chat"),
        ({"prompt": "μῆνιν ἄειδε"}, "without Greek"),
        ({"prompt": "?!"}, "no Latin words"),
        ({"prompt": "Olim sapiens vir"}, r"first foot, and 'sapiens' \(u u -\) cannot follow"),
        ({"prompt": "Amor"}, r"opens with - u u or - -, which 'Amor' \(u x\)"),
        ({"prompt": "Arma virumque / cano"}, "not a whole hexameter"),
        ({"prompt": "Arma virumque cano Troiae qui primus ab oris Italiam"}, "full before"),
        (
            {"prompt": "Arma virumque cano Troiae qui primus ab oris", "lines": 1},
            "nothing to write",
        ),
        ({"include": ["civitatis"]}, r"'civitatis' \(- u - .\) fits no usual hexameter"),
        ({"include": ["luna", "nox"], "lines": 1}, "No line has room for 'nox'"),
        ({"include": ["λόγος"]}, "takes Latin words"),
        ({"include": ["luna"], "backend": "masked"}, "Only Varro's own"),
        ({"form": "sapphic", "prompt": "Arma virumque"}, "'virumque' .* does not fit its place"),
        ({"sampling": "gibbs"}, "Only a masked model"),
        ({"prompt": "Arma psst"}, "no way to pronounce 'psst'"),
    ],
)
def test_bad_requests_name_their_cause(options, message):
    with pytest.raises(VarroError, match=message):
        generate(**{"author": "Vergil", **options})


def test_the_command_needs_neither_pytorch_nor_a_network():
    script = (
        "import sys; from varro.cli import main; "
        "sys.modules.update(dict.fromkeys(['torch', 'transformers', 'openai', 'httpx'])); "
        "sys.exit(main('generate --author Tacitus --lines 2 --seed 3 --format json'.split()))"
    )
    result = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    texts = [row["text"] for row in result["tables"]["lines"]]
    assert texts == lines_of(author="Tacitus", lines=2, seed=3)


def test_the_shipped_files_fit_their_budget():
    assert sum(shipped(name).stat().st_size for name in ("generator", "attested-words")) < 8e6
