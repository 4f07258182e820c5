"""Prose is cut into sentences, and a report's rows find their own lines."""

from hypothesis import given
from hypothesis import strategies as st

from varro.readers import parse
from varro.web.messages import reworded
from varro.web.places import Places
from varro.web.sentences import by_sentence

SENTENCE = st.sampled_from(["Gallia est omnis.", "“Quid agis?”", "Minime!", "Minime vero, et"])
SECTIONS = st.lists(st.lists(SENTENCE, min_size=1, max_size=5).map(" ".join), min_size=1)


@given(SECTIONS)
def test_cutting_prose_keeps_its_words_and_each_sentence_is_found_again(sections):
    rows = "".join(f"<a {number}>\t{text}\n" for number, text in enumerate(sections, 1))
    passage = parse(rows, form="prose", language="latin", input_format="tess")
    lines, sources = by_sentence(passage)
    assert " ".join(lines.lines) == " ".join(passage.lines)
    assert list(lines.refs) == [passage.refs[source] for source in sources]
    assert set(passage.sentence_starts) <= set(lines.line_starts)
    assert [word for n in range(len(lines)) for word in lines[n : n + 1].spellings] == (
        passage.spellings
    )
    found = Places(lines.refs, lines.lines, "prose").quoted(lines.refs, lines.lines)
    assert list(found) == [(line, line) for line in range(len(lines))]


def test_verses_that_share_a_number_are_told_apart():
    places = Places(["1", "2", "2", "3"], ["arma", "virum", "cano", "oris"], "verse")
    assert list(places.quoted(["2", "2", "9"], ["cano", "virum", ""])) == [(2, 2), (1, 1), None]
    assert list(places.ranges(["1", "2"], ["2", "3"])) == [(0, 1), (2, 3)]


def test_a_message_names_no_folder_and_no_terminal_command():
    for message in (
        "Varro cannot tell who wrote 'a'. Give each author a subfolder, or name the files A_B.",
        "For anyone else, give a folder of his texts as --candidates.",
        "Your library is empty. Name some texts, or fetch some: varro library download vergil",
        "Ovid's Ibis is not in your library yet. To fetch it: varro library download ovid/ibis",
        "typed-labels.csv, line 3: there is no such text.",
    ):
        assert not any(word in reworded(message) for word in ("folder", "varro ", ".csv"))
