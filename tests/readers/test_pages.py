"""Web pages, PDFs, Beta Code, and what Word's formatting says."""

from importlib.resources import files

import docx
import pytest
from docx.shared import Pt
from jinja2 import Template

from tests.readers.test_formats import tei
from tests.readers.test_misread_kinds import ILIAD
from tests.readers.test_plain import AENEID, CAESAR
from varro import VarroError
from varro.readers import load, parse

NUMBERS = [str(n) for n in range(1, 12)]
VERSES = [
    f"{line}&nbsp;&nbsp;<small>{n}</small>" if n % 5 == 0 else line
    for n, line in enumerate(AENEID, 1)
]


@pytest.mark.parametrize(
    "body",
    [
        "<h1>Arma et vir</h1><p>" + "<br>\n".join(VERSES) + "<footer>omnia iura nobis servamus",
        "<nav>ite domum saturae venit Hesperus</nav>" + "".join(f"<p>{v}</p>" for v in VERSES),
        "<p>lege etiam haec quae sequuntur</p><main><pre>" + "\n".join(VERSES) + "</pre></main>",
        "".join(f"<div>{v.replace(' ', chr(10), 1)}<sup><a>a</a></sup></div>" for v in AENEID),
        "<table>" + "".join(f"<tr><td>{n}<td><p>{v}</p>" for n, v in enumerate(AENEID, 1)),
    ],
    ids=["breaks", "paragraphs", "preformatted", "raised letters", "table"],
)
def test_html(write, body):
    page = f"<!DOCTYPE html><title>Aeneis</title><script>var arma</script><body>{body}"
    passage = load(write(page, "saved.html"))
    assert (passage.lines, passage.refs) == (AENEID, NUMBERS)


def test_html_in_the_encoding_that_it_declares(write):
    page = '<html><meta charset="windows-1253"><p>μήνιν άειδε θεά'
    assert load(write(page.encode("cp1253"), "a.htm")).lines == ["μήνιν άειδε θεά"]


def test_html_nested_too_deeply_is_refused():
    with pytest.raises(VarroError, match="nested"):
        parse(f"<html><p>{CAESAR[0]}</p>{'<div>' * 3000}{CAESAR[1]}")


def pdf(*pages):
    """Each page is its drawing commands."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>"
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        contents = f"/Resources{font}/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{contents}>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body = "".join(f"{n} 0 obj\n{own}\nendobj\n" for n, own in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode()


def typed(rows, top=700, size=12, left=70):
    places = (f"{left} {top - 14 * i} Td ({row})" for i, row in enumerate(rows))
    return "".join(f"BT /F {size} Tf {place} Tj ET " for place in places)


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def test_pdf_of_verse(write):
    first = typed(["Arma et vir"], 740, 18) + typed(AENEID[:7]) + typed(["5"], 644, left=400)
    first += typed(["2 Lavinaque legit Servius"], 500, 9)
    passage = load(write(pdf(first, typed(AENEID[7:])), "a.pdf"))
    assert (passage.lines, passage.refs) == (AENEID, NUMBERS)
    assert [item.kind for item in passage.work.set_aside] == ["heading", "note"]


def test_pdf_of_prose_with_a_broken_word(write):
    rows = [
        "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aqui-",
        "tani, tertiam qui ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua,",
        "institutis, legibus inter se differunt.",
    ]
    assert load(write(pdf(typed(rows)), "a.pdf")).lines == CAESAR[:1]


def test_a_scan(write):
    with pytest.raises(VarroError, match=r"a scan.*OCR"):
        load(write(pdf(PICTURE, PICTURE + typed(["17"])), "a.pdf"))
    (warning,) = load(write(pdf(typed(AENEID), PICTURE), "b.pdf")).work.warnings
    assert warning.endswith("pictures with no text: 2.")


BETA = [
    "mh=nin a)/eide qea\\ *phlhi+a/dew *)axilh=os",
    "ou)lome/nhn, h(\\ muri/' *)axaioi=s a)/lge' e)/qhke",
    "polla\\s d' i)fqi/mous yuxa\\s *)/ai+di proi/+ayen",
]


@pytest.mark.parametrize("respell", [str, str.upper])
@pytest.mark.parametrize(
    "wrap",
    [
        "Homer, Iliad 1\n\n{}\n{}\n{}".format,
        "<hom. il. 1> {}\n<hom. il. 2> {}\n<hom. il. 3> {}".format,
        tei("<l>{}</l><l>{}</l><l>{}</l>").format,
    ],
)
def test_beta_code(wrap, respell):
    passage = parse(wrap(*map(respell, BETA)))
    assert (passage.language, passage.lines) == ("greek", ILIAD)


def test_beta_code_among_latin_in_brackets_or_without_accents():
    body = '<p>quod Graeci <foreign lang="greek">h)=qos</foreign> vocant et nos mores</p>'
    assert parse(tei(body)).lines == ["quod Graeci ἦθος vocant et nos mores"]
    assert parse("tw=| lo/gw| (kai\\ ta\\ a)/lla): ou)").lines == ["τῷ λόγῳ (καὶ τὰ ἄλλα)· οὐ"]
    assert parse("mhnin aeide qea", input_format="betacode").lines == ["μηνιν αειδε θεα"]


def test_word_numbers_a_list(tmp_path):
    document = docx.Document()
    number = document.styles["List Number"].element.pPr.numPr.numId.val
    document.part.numbering_part.element.num_having_numId(number).add_lvlOverride(
        0
    ).add_startOverride(135)
    for line in AENEID[:3]:
        document.add_paragraph(
            line
        )._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = number
    document.save(tmp_path / "a.docx")
    passage = load(tmp_path / "a.docx")
    assert (passage.lines, passage.refs) == (AENEID[:3], ["135", "136", "137"])


def test_a_poem_in_large_type_above_its_notes_is_no_heading(tmp_path):
    document = docx.Document()
    for line in AENEID[:7]:
        document.add_paragraph().add_run(line).font.size = Pt(18)
    for _ in range(8):
        document.add_paragraph("a note to you")
    document.save(tmp_path / "a.docx")
    assert load(tmp_path / "a.docx").lines == AENEID[:7]


def test_a_saved_survey_is_not_read_as_a_text(write):
    template = files("varro.generation.questionnaire").joinpath("page.html").read_text("utf-8")
    survey = Template(template).render(survey="1", texts=CAESAR, choices=["Caesar", "Livy"])
    write(survey, "texts/survey.html")
    folder = load(write("\n".join(AENEID), "texts/aeneid.txt").parent)
    assert folder.lines == AENEID
    assert "own reports or surveys" in folder.work.warnings[0]
