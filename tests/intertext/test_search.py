import functools
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import varro
from benchmarks.intertext.scan import queries, searched
from varro.cli import main
from varro.errors import VarroError
from varro.intertext.index import cache
from varro.intertext.index.building import EncodedWork, build_segment
from varro.intertext.index.segment import Segment
from varro.intertext.index.texts import passage_text
from varro.intertext.searching.matching import find_hits, resolve_lemmas
from varro.intertext.searching.query import parse
from varro.readers import load


def hits(query, column="words", **options):
    return list(varro.search(query, **options).blocks[0].columns[column])


def test_the_hits_equal_those_of_a_plain_scan(remedia, texts, monkeypatch):
    monkeypatch.setattr(cache, "_WORTH_KEEPING", 0)
    for files, count in ([remedia, *texts.glob("[VC]*")], 170), ([*texts.glob("Homer*")], 30):
        passages = [load(file) for file in files]
        cache.index_of([*map(passage_text, passages)], annotated=True)
        for query, expected in queries(passages, count, seed=0):
            assert searched(query, passages) == expected, query


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ARMA UIRUMQUE", ["Arma virumque"]),
        ('"arma virum"', ["Arma virumque"]),
        ("cano, Troiae?", ["cano Troiae"]),
        ("Jūnōnis", ["Iunonis"]),
        ("inpulerit", ["impulerit"]),
        ("ab oris / Italiam", ["ab oris Italiam"]),
        ("Ar[ma] <vir>umque", ["Arma virumque"]),
        ("arma * cano", ["Arma virumque cano"]),
        ("memor*", ["memorem", "memora"]),
        ("ira?", ["iram", "irae"]),
        ("*bus", ["legibus", "caelestibus"]),
        ("iram OR irae", ["iram", "irae"]),
        ("iram|irae", ["iram", "irae"]),
        ("cano NEAR arma", ["Arma cano"]),
        ("cano NEAR/1 arma", []),
        ("ab oris ~3 fato", ["ab oris fato"]),
        ("tot NEAR 7 tot", ["tot tot"]),
        ("lemma:ira", ["iram", "irae"]),
        ("lemma:iram", ["iram", "irae"]),
        ("lemma:ira[accusative]", ["iram"]),
        ("lemma:ira[nom or acc, last word]", ["iram", "irae"]),
        ('lemma:"bellum patior"', ["bello passus"]),
        ("-ne", ["numine", "Tantaene", "tegmine"]),
        ("[perfect participle, ablative sg]", ["laeso"]),
        ("lemma:cano[before the caesura]", ["cano"]),
        ("lemma:Musa[start of a hexameter]", ["Musa"]),
        ("^multa", ["multa"]),
        ("multa$", []),
        ("conderet[fifth foot]", ["conderet"]),
        ("multum[elided]", ["multum"]),
        ("μηνιν αειδε", ["μῆνιν ἄειδε"]),
        ("ἄλγε' ἔθηκε", ["ἄλγε᾽ ἔθηκε"]),
        ("πασιν", ["πᾶσι"]),
        ("*ους", ["ἰφθίμους", "αὐτοὺς"]),
        ("lemma:Ζεύς[gen]", ["Διὸς"]),
        ("lemma:τιθημι[aorist]", ["ἔθηκε"]),
    ],
)
def test_queries(texts, query, found):
    assert hits(query, within=texts) == found


def test_options_do_what_the_syntax_does(aeneid):
    assert hits("cano arma", within=aeneid, near=2) == ["Arma cano"]
    assert hits("arma vir", within=aeneid, lemma=True) == ["Arma virumque"]
    assert hits("virum", within=aeneid) == ["virumque", "virum"]
    assert hits("virum", within=aeneid, exact=True) == ["virum"]


def test_inflections_are_not_spellings(write):
    assert hits("amoris", within=write("amores et amoris causa\n" * 2)) == ["amoris"] * 2


def test_a_phrase_does_not_run_from_one_work_into_the_next(texts):
    assert hits("irae Tityre", within=texts) == hits("irae NEAR Tityre", within=texts) == []


def test_a_hit_opens_at_its_line(library):
    (hit,) = varro.search("bello passus").tables["hits"].to_dict("records")
    assert (hit["work"], hit["author"], hit["ref"]) == ("vergil/aeneid", "Vergil", "5")
    assert load(hit["id"]).lines[hit["line"]] == hit["text"]
    assert [hit["text"][start:end] for start, end in hit["marks"]] == ["bello", "passus"]
    assert hits("bello", "line", within="vergil/aeneid", passage="4-6") == [4]


def test_prose_is_shown_in_a_few_words_of_context(texts):
    assert hits("Celtae", "text", within=texts) == [
        "… incolunt Belgae, aliam Aquitani, tertiam qui ipsorum lingua Celtae, nostra Galli "
        "appellantur. Hi omnes lingua, institutis, legibus …"
    ]


def test_rates_are_of_each_authors_words_in_that_language(library):
    authors = varro.search("et").tables["authors"].set_index("author")
    words = sum(len(load(file).words) for file in library.glob("Vergil*"))
    assert list(authors.index) == ["Vergil", "Caesar"]
    assert authors.rate["Vergil"] == pytest.approx(10_000 * 4 / words)


def test_all_hits_are_counted_and_some_listed(texts):
    report = varro.search("*", within=texts, limit=5, skip=43)
    assert report.summary["hits"] == report.summary["words"] > 150
    assert list(report.tables["hits"].words) == hits("*", within=texts)[43:48]
    assert f"--limit {report.summary['hits']}" in report.warnings[0]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "no words"),
        (' "" ; -- 12', "no words"),
        ("OR", "no words"),
        ("arma NOT virum", "cannot say NOT"),
        ("arma[ablatif]", "Did you mean 'ablative'"),
        ("[imper]", "imperative or imperfect"),
        ("a NEAR 2 ab NEAR 3 et", "one distance"),
        ("arma " * 300, "at most 200 words"),
    ],
)
def test_bad_queries_are_explained(aeneid, query, message):
    with pytest.raises(VarroError, match=message):
        varro.search(query, within=aeneid)


def test_an_empty_library_and_a_missing_work_name_the_remedy():
    with pytest.raises(VarroError, match="library is empty"):
        varro.search("arma")
    with pytest.raises(VarroError, match="varro library download vergil/aeneid"):
        varro.search("arma", within="vergil/aeneid")


PIECES = [
    *"*?[]|~^$@\"'\\(){}.+-/:<& \n",
    "a",
    "arma",
    "ς",
    "\u0301",
    "NEAR",
    "or",
    "lemma:",
    "abl",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_query_is_answered_or_refused(query):
    with suppress(VarroError):
        parsed = parse(query)
        segment = small_segment()
        found = find_hits(parsed, segment, resolve_lemmas(parsed, [segment]))
        assert ((found >= 0) & (found < len(segment.analyses))).all()


@functools.cache
def small_segment():
    passage = varro.readers.parse("Arma virumque cano, Troiae qui primus ab oris")
    return Segment(build_segment([EncodedWork("", passage, annotated=True)]))


def test_the_command(aeneid, capsys):
    assert main(["search", "arma virumque", "--within", str(aeneid), "--format", "json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["summary"]["hits"] == 1
    assert list(report["tables"]["hits"][0])[:3] == ["work", "ref", "text"]
    assert report["signature"]["inputs"][0]["name"] == aeneid.name
