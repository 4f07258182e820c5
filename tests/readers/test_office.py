import io
import zipfile

import docx
import openpyxl
import pytest

from varro import VarroError
from varro.readers import load


def archive(name, content, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as zipped:
        zipped.writestr(name, content)
    return stream.getvalue()


def word(body):
    document = f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'
    return archive("word/document.xml", document)


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def rows(passage):
    return list(zip(passage.refs, passage.lines, strict=True))


def test_docx(tmp_path):
    document = docx.Document()
    document.add_heading("Prooemium operis")
    document.add_paragraph("Arma virumque cano,\nTroiae qui primus\t5")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "6", "ab oris"
    document.save(tmp_path / "a.docx")
    assert rows(load(tmp_path / "a.docx")) == [
        ("4", "Arma virumque cano,"),
        ("5", "Troiae qui primus"),
        ("6", "ab oris"),
    ]


def test_docx_shows_what_the_page_would_with_changes_accepted(write):
    deleted = "<w:del><w:r><w:delText>Ille ego </w:delText></w:r></w:del>"
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    field = "<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>"
    body = (
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{deleted}{run('Arma vi')}</w:p>"
        f"<w:p><w:ins>{run('rumque')}</w:ins>{note}{run(' check', '<w:vanish/>')}{field}"
        f"""<w:moveFrom>{run(" oris")}</w:moveFrom>{run(" cano", '<w:vanish w:val="0"/>')}</w:p>"""
    )
    assert load(write(word(body), "a.docx")).lines == ["Arma virumque cano"]


@pytest.mark.parametrize("header", [[], [("Latin", "English")]])
def test_docx_with_a_translation_beside_the_text(tmp_path, header):
    pairs = [
        (
            "Arma virumque cano, Troiae qui primus ab oris",
            "I sing of arms and of the man who first",
        ),
        ("Italiam fato profugus Laviniaque venit", "came from the shores of Troy to Italy"),
        ("litora, multum ille et terris iactatus et alto", "and was much tossed by land and sea"),
    ]
    document = docx.Document()
    table = document.add_table(0, 2)
    for pair in header + pairs:
        for cell, text in zip(table.add_row().cells, pair, strict=True):
            cell.text = text
    document.save(tmp_path / "a.docx")
    assert load(tmp_path / "a.docx").lines == [latin for latin, _ in pairs]


def test_xlsx(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Aeneid"], [], ["Line", "Text"], [5, "Arma virumque\xa0cano,"], [6, "ab oris"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert rows(load(tmp_path / "a.xlsx")) == [("5", "Arma virumque cano,"), ("6", "ab oris")]


def test_odt(write):
    content = (
        '<o:document-content xmlns:o="urn:o" xmlns:t="urn:t"><o:body><o:text>'
        "<t:tracked-changes><t:deletion><t:p>Ille ego</t:p></t:deletion></t:tracked-changes>"
        "<t:h>Prooemium operis</t:h><t:p>Arma<t:s/>vi<t:span>rum</t:span>que"
        "<t:note><t:note-body><t:p>sic codices</t:p></t:note-body></t:note> cano,"
        "<t:line-break/>Troiae qui primus<t:tab/>5</t:p></o:text></o:body></o:document-content>"
    )
    passage = load(write(archive("content.xml", content), "a.odt"))
    assert rows(passage) == [("4", "Arma virumque cano,"), ("5", "Troiae qui primus")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (archive("xl/workbook.xml", "arma"), r"not a sound \.xlsx"),
        (archive("mimetype", "application/epub+zip"), r"\.epub"),
        (archive("word/document.xml", "arma", zipfile.ZIP_BZIP2), "zip archive"),
        (word(run("arma"))[:-30], "not a sound"),
    ],
)
def test_other_archives_are_refused(write, content, cause):
    with pytest.raises(VarroError, match=cause):
        load(write(content, "a.docx"))
