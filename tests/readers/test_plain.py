import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro import VarroError
from varro.readers import load, parse, text_files

AENEID = [
    "Arma virumque cano, Troiae qui primus ab oris",
    "Italiam fato profugus Laviniaque venit",
    "litora, multum ille et terris iactatus et alto",
    "vi superum, saevae memorem Iunonis ob iram,",
    "multa quoque et bello passus, dum conderet urbem",
    "inferretque deos Latio; genus unde Latinum",
    "Albanique patres atque altae moenia Romae.",
    "Musa, mihi causas memora, quo numine laeso",
    "quidve dolens regina deum tot volvere casus",
    "insignem pietate virum, tot adire labores",
    "impulerit. tantaene animis caelestibus irae?",
]

CAESAR = [
    "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam "
    "qui ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua, institutis, legibus "
    "inter se differunt.",
    "Gallos ab Aquitanis Garumna flumen, a Belgis Matrona et Sequana dividit. Horum omnium "
    "fortissimi sunt Belgae, propterea quod a cultu atque humanitate provinciae longissime absunt, "
    "minimeque ad eos mercatores saepe commeant.",
    "Apud Helvetios longe nobilissimus fuit et ditissimus Orgetorix. Is M. Messala M. Pisone "
    "consulibus regni cupiditate inductus coniurationem nobilitatis fecit et civitati persuasit ut "
    "de finibus suis cum omnibus copiis exirent.",
]


def numbers(first, count):
    return [str(first + i) for i in range(count)]


def numbered(pattern, first=1, lines=AENEID):
    rows = (
        pattern.format(n=n, line=line) if n % 5 == 0 else line
        for n, line in enumerate(lines, first)
    )
    return "\n".join(rows)


@pytest.mark.parametrize("first", [1, 567])
@pytest.mark.parametrize(
    "pattern",
    [
        "{line}    {n}",
        "{line}\t{n}",
        "{line}\xa0\xa0{n}",
        "{line}{n}",
        "{line} [{n}]",
        "{line} ({n})",
        "{n} {line}",
        "{n}. {line}",
        "{n}{line}",
        "[{n}] {line}",
        "Verg. Aen. {n} {line}",
    ],
)
def test_line_numbers_become_citations(pattern, first):
    passage = parse(numbered(pattern, first))
    assert (passage.lines, passage.refs) == (AENEID, numbers(first, 11))


@pytest.mark.parametrize("pattern", ["{n}\n{line}", "{line}\n{n}"])
def test_line_numbers_on_rows_of_their_own(pattern):
    passage = parse(numbered(pattern))
    assert (passage.lines, passage.refs) == (AENEID, numbers(1, 11))


@pytest.mark.parametrize("respell", [str, str.upper])
@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "title",
    [
        "P. VERGILI MARONIS AENEIDOS LIBER PRIMVS\n",
        "P. VERGILI MARONIS AENEIDOS LIBER PRIMVS",
        "Vergil: Aeneid I\n\n\nLIBER PRIMVS\n",
        "Aeneid 1",
        "AENEIS\n",
        "Aeneidos liber primus\n",
        "Vergil, Aeneid 1.1-11\n",
        "The Aeneid of Virgil\n",
        "# Proem\n",
        "A mystery passage\n",
    ],
)
def test_titles_and_footers_are_set_aside_and_listed(title, spacing, respell):
    page = f"{title}\n{numbered('{line}  {n}')}\n\nVergil\nThe Latin Library\nThe Classics Page\n"
    passage = parse(respell(page).replace("\n", spacing))
    assert (passage.lines, passage.refs) == (list(map(respell, AENEID)), numbers(1, 11))
    aside = [item.text for item in passage.work.set_aside]
    assert aside[0] == respell(title).split("\n")[0].lstrip("# ")
    assert aside[-3:] == list(map(respell, ["Vergil", "The Latin Library", "The Classics Page"]))


@pytest.mark.parametrize("respell", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    "lines",
    [
        ["Hic cursus fuit,"],
        ["Hic cursus fuit,", *AENEID],
        ["Hic cursus fuit", "", *AENEID],
        [*AENEID[:7], "", "Hic cursus fuit,", "", *AENEID[7:]],
        [AENEID[0].upper(), *AENEID[1:]],
        [AENEID[0].upper(), "", *AENEID[1:]],
        [*AENEID, "", "PARVE CVLEX, PECVDVM CVSTOS TIBI TALE MERENTI"],
        ["Carmina vel caelo possunt deducere lunam", "", *AENEID],
        ["μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος"] * 64,
        ["Arma virumque cano"] * 64,
        ["Drymoque Xanthoque Ligeaque Phyllodoceque", *AENEID],
        ["IVVENIS VENIT", "Iuuenis uenit", "Juvenis venit"],
        ["M'. Acilius a. d. III Kal. Mart. venit. Cn. Pompeius abiit."],
        ["Parve, nec invideo, sine me, liber, ibis in urbem:", *AENEID],
        ["Dixerat. Ille patris magni parere parabat", "Dixit. At illa furens acrique accensa"],
        [
            "Troiae qui primus ab oris Italiam fato profugus Laviniaque venit",
            "Monstrum horrendum, informe, ingens, cui lumen ademptum",
            "Iactemur, doceas; ignari hominumque locorumque",
            "Gallia est omnis divisa in partes tres quarum unam",
            "Hic cursus fuit,",
            "Vnius ob noxam et furias Aiacis Oilei",
        ],
    ],
)
def test_no_line_of_the_author_is_lost_or_joined(lines, respell):
    passage = parse(respell("\n".join(lines)))
    assert passage.lines == [respell(line) for line in lines if line]
    assert not passage.work.set_aside


def test_lines_out_of_order_keep_their_citations():
    refs = ["1", "2", "5", "3", "3a", "W 1"]
    for pattern in ("{0} {1}", "{1}   {0}"):
        passage = parse("\n".join(map(pattern.format, refs, AENEID)))
        assert (passage.refs, passage.lines) == (refs, AENEID[:6])


def test_books_and_poems_enter_the_citation():
    poem = "\n".join(AENEID[:7])
    page = f"LIBER PRIMVS\n\nI\n\n{poem}\n\nII. ad Lesbiam\n\n{poem}\n\nLiber II\n\n1\n\n{poem}"
    assert parse(page).refs[::7] == ["1.1.1", "1.2.1", "2.1.1"]


def test_numbers_that_begin_again_begin_a_poem():
    poem = numbered("{line} {n}")
    assert parse(f"{poem}\n\nAd Lesbiam\n\n{poem}").refs[::11] == ["1.1", "2.1"]


def test_footnote_marks_are_not_line_numbers():
    marks = {2: "[1]", 8: "[2]"}
    passage = parse("\n".join(line + marks.get(i, "") for i, line in enumerate(AENEID)))
    assert (passage.lines, passage.refs) == (AENEID, numbers(1, 11))


@pytest.mark.parametrize("pattern", ["{}: ", "{}\n", "{}:\n", "       {} "])
@pytest.mark.parametrize("respell", [str, str.upper])
def test_speakers_are_set_aside(pattern, respell):
    speeches = {
        "Meliboeus": "Tityre, tu patulae recubans sub tegmine fagi\n"
        "silvestrem tenui Musam meditaris avena.",
        "Tityrus": "O Meliboee, deus nobis haec otia fecit.\n"
        "Tityrus hinc aberat. ipsae te, Tityre, pinus.",
    }
    page = "\n".join(pattern.format(respell(name)) + text for name, text in speeches.items())
    passage = parse(page)
    assert passage.string == "\n".join(speeches.values())
    assert [item.kind for item in passage.work.set_aside] == ["speaker"] * 2


def test_speakers_in_braces():
    passage = parse("{Ph.} Itane patris ais adventum veritum hinc abiisse? {Ge.} admodum.\n" * 2)
    assert passage.words[5:8] == ["hinc", "abiisse", "admodum"]
    assert {item.kind for item in passage.work.set_aside} == {"speaker"}


def test_editors_marks_leave_the_words_and_show_lacunae():
    passage = parse("arma †virumque† [cano]\nTroi<ae> qui * * * oris\n* * *\nItaliam … venit")
    assert passage.words[:6] == ["arma", "uirumque", "cano", "troiae", "qui", "oris"]
    assert passage.lacunae.tolist() == [False, True, True, True]
    assert passage.refs == ["1", "2", "2a", "3"]


@pytest.mark.parametrize("width", [50, 60, 72, 80, 120])
@pytest.mark.parametrize("respell", [str, str.upper])
def test_wrapped_prose_is_joined_into_paragraphs(width, respell):
    paragraphs = list(map(respell, CAESAR))
    passage = parse("\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs))
    assert (passage.form, passage.lines) == ("prose", paragraphs)


def test_words_broken_at_the_margin_and_pages_are_joined():
    rows = textwrap.wrap(" ".join(CAESAR), 60)
    rows[0:2] = [f"{rows[0]} {rows[1][:2]}-", rows[1][2:]]
    page = "\n".join([*rows[:4], "", "17", "", *rows[4:]])
    assert parse(page).string.split() == " ".join(CAESAR).split()


@pytest.mark.parametrize("marker", ["[{}] ", "[ {} ] ", "{}. ", "{} ", "({}) ", "§ {} "])
@pytest.mark.parametrize("between", [" ", "\n", "\n\n"])
def test_section_numbers_become_citations(marker, between):
    body = between.join(marker.format(n) + text for n, text in enumerate(CAESAR, 1))
    passage = parse(f"De bello Gallico\n\n{body}")
    assert (passage.refs, passage.lines) == (numbers(1, 3), CAESAR)


def test_chapters_and_sections():
    page = "I. [1] {} [2] {}\n\nII. [1] {}".format(*CAESAR)
    assert parse(page).refs == ["1.1", "1.2", "2.1"]


def test_form_can_be_overridden():
    rows = textwrap.wrap(" ".join(CAESAR), 70)
    assert parse("\n".join(rows), form="verse").lines == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\n\r\n"])
def test_encodings_and_line_ends(write, encoding, line_end):
    lines = ["“Cæsar” — aër†", *AENEID]
    assert load(write(line_end.join(lines).encode(encoding))).lines == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["λόγος", "ὦ", "Rōmānī", "aër", "ἀλλ᾽ ἄγε", "ΜΗΝΙΝ ΑΕΙΔΕ"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_very_short_files_are_decoded(write, text, encoding, form):
    text = unicodedata.normalize(form, text)
    assert load(write(text.encode(encoding))).lines == [text]


def test_invisible_and_garbled_characters():
    passage = parse("\ufeffar\u200bma\xa0vi\xadrumque â\x80\x9ccanoâ\x80\x9d, m\u0430re")
    assert passage.lines == ["arma virumque “cano”, mare"]


def test_utf_8_is_never_taken_for_windows_1252(write):
    text = CAESAR[0].replace("Belgae", "Belgae 牢膊凌哥")
    assert load(write(text)).lines == [text]


def test_escapes_left_by_a_web_page():
    assert parse("<sal. cat. 1.1> omnis &lt;homines&gt;").lines == ["omnis <homines>"]


PIECES = ["arma ", "Cano", "λόγος", "δ", "\u0313", "'", "\n", "\n\n", " 5", "10 ", "I", ". ", "[2]"]


@given(st.lists(st.sampled_from([*PIECES, "-", "* * *", "LIBER ", ":", "<", "#"]), max_size=40))
def test_any_page_is_read_consistently_or_refused(pieces):
    try:
        passage = parse("".join(pieces))
    except VarroError:
        return
    assert len(passage.spellings) == len(passage.word_ids) == len(passage.spans)
    assert len(passage.refs) == len(passage.lines) == len(passage.line_starts) - 1


def test_the_latin_library(data):
    passages = {file.stem: load(file) for file in text_files(data / "latin-library")}
    lengths = {"aen1": 756, "ec1": 83, "appvergculex": 414, "carm1": 876, "gall1": 54, "cat1": 33}
    assert {name: len(passages[name]) for name in lengths} == lengths
    assert passages["aen1"].select("534").lines == ["Hic cursus fuit:"]
    assert passages["catullus"].select("85.1").words[:3] == ["odi", "et", "amo"]
    assert passages["pliny.ep1"].select("1.2").words[0] == "superest"
    for passage in passages.values():
        assert "library" not in passage.words
        assert len(set(passage.refs)) == len(passage)


def test_latin_words_that_modern_languages_share_do_not_set_a_verse_aside(remedia):
    verse = "Seu laevi traxere dei seu fervida corda"
    lines = remedia.read_text().splitlines()
    assert verse in parse("\n".join([*lines[:20], verse, *lines[20:]])).lines
