import pytest

from varro import VarroError, fill
from varro.metre import scan_passage
from varro.readers import parse


def suggestions(verse, **options):
    return fill(verse, **options).tables["suggestions"]


def test_a_word_of_a_test_book_is_restored_and_every_suggestion_scans():
    found = suggestions("Ibant obscuri sola sub ___ per umbram / perque domos", author="Virgil")
    assert (len(found), found.word[0], found.odds[0]) == (10, "nocte", 1)
    assert found.odds.is_monotonic_decreasing
    for line in found.text:
        assert scan_passage(parse(line, language="latin", form="verse")).metre == ["hexameter"]


@pytest.mark.parametrize("gap", ["...", "…", "[...]", "<***>", "* * *", "_", ". . ."])
def test_any_usual_sign_marks_the_gap(gap):
    found = suggestions(f"Ibant obscuri sola sub {gap} per umbram", top=1)
    assert list(found.text) == ["Ibant obscuri sola sub nocte per umbram"]


def test_surviving_letters_are_kept():
    words = suggestions("Ibant obscuri sola sub l[...]e per umbram").word
    assert "luce" in set(words)
    assert words.str.fullmatch("[lL].+e").all()


@pytest.mark.parametrize(
    ("verse", "metre"),
    [
        ("___ virumque cano, Troiae qui primus ab oris", "hexameter"),
        ("Edere, materia conveniente ___.", "pentameter"),
        ("Cui dono lepidum ___ libellum", "hendecasyllable"),
    ],
)
def test_the_metre_is_recognised(verse, metre):
    assert fill(verse).summary["metre"] == metre


def test_the_lines_before_tell_a_pentameter_from_a_hexameter():
    before = "Edere, materia conveniente modis. / Par erat inferior versus; risisse Cupido"
    verse = "iuncta tenet crudis Sarmatis ora ___"
    assert fill(verse).summary["metre"] == "hexameter"
    assert fill(f"{before} / {verse}").summary["metre"] == "pentameter"


@pytest.mark.parametrize(
    ("verse", "options", "message"),
    [
        ("Arma virumque cano", {}, "has no gaps"),
        ("Arma ... cano ... oris", {}, "has 2 gaps"),
        ("Arma virumque cano / ___", {}, "no other words"),
        ("μῆνιν ___ θεά", {}, "without Greek"),
        ("Gallia est omnis divisa in ___ tres, quarum unam incolunt Belgae", {}, "No one word"),
        ("Edere, materia conveniente ___", {"metre": "hexameter"}, "a regular hexameter\\."),
        ("Arma ___ cano", {"author": "Homer"}, "no author 'Homer'"),
        ("Arma ___ cano", {"top": 41}, "--top"),
    ],
)
def test_bad_requests_name_their_cause(verse, options, message):
    with pytest.raises(VarroError, match=message):
        fill(verse, **options)
