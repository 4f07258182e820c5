import csv
import html
import io
import json
import re
from dataclasses import replace
from itertools import pairwise

import lxml.html
import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro import VarroError
from varro.readers import load, parse
from varro.report import (
    AnnotatedLine,
    AnnotatedPassage,
    Chart,
    Mark,
    Paragraph,
    Report,
    Table,
    sign,
)
from varro.report.data import ROWS_A_BATCH
from varro.report.html_lines import HtmlLines
from varro.report.stored import restore, store
from varro.report.terminal import Terminal

VERSE = "Arma virumque cano, Troiae qui primus ab oris"
MARKUP = "</script><img src=x onerror=alert(1)><!-- [bold]\"'&amp;"
BARS = {
    "mark": "bar",
    "encoding": {"y": {"field": "name"}, "x": {"field": "size", "type": "quantitative"}},
}


def report_of(*blocks, **fields):
    return replace(Report("Title", "The answer.", {}, blocks, sign("test", [])), **fields)


def table_of(cells, **options):
    return report_of(Table("rows", {"cell": cells}, **options))


def annotated(marks, text=VERSE, **reading):
    line = AnnotatedLine(marks, "DDSS", 0.5)
    return AnnotatedPassage(parse(text, **reading), lambda _: line, terminal_lines=None)


def csv_cells(report):
    return [row[0] for row in csv.reader(io.StringIO(report.render("csv"), newline=""))][1:]


def test_json_has_the_promised_shape_and_plain_values():
    columns = {"n": np.arange(2), "x": np.float32([0.1, np.nan]), "word": ["λόγος", None]}
    summary = {"mean": np.float64("inf"), "sure": np.True_, "counts": {np.int64(1): (np.int8(2),)}}
    text = report_of(Table("a", columns), Table("b", {"n": []}), summary=summary).render("json")
    assert "λόγος" in text
    assert json.loads(text) == {
        "summary": {"mean": None, "sure": True, "counts": {"1": [2]}},
        "tables": {
            "a": [{"n": 0, "x": 0.1, "word": "λόγος"}, {"n": 1, "x": None, "word": None}],
            "b": [],
        },
        "warnings": [],
        "signature": sign("test", []),
    }


def test_a_table_longer_than_a_batch_comes_out_whole():
    report = table_of(np.arange(ROWS_A_BATCH + 5))
    assert len(json.loads(report.render("json"))["tables"]["rows"]) == ROWS_A_BATCH + 5
    assert csv_cells(report) == list(map(str, range(ROWS_A_BATCH + 5)))


@pytest.mark.parametrize("cell", ["=1+1", "@SUM(A1)", "-2+3", "+A1", "\t=1", "-cmd|' /C x'!A0"])
def test_csv_keeps_a_formula_as_text(cell):
    assert csv_cells(table_of([cell])) == [f"'{cell}"]


@pytest.mark.parametrize("cell", ["-uu-uu--x", -1.5, "-3", 'a, "b"\nc', "8.157a"])
def test_csv_leaves_other_cells_alone(cell):
    assert csv_cells(table_of([cell])) == [str(cell)]


def test_a_carriage_return_starts_no_row():
    assert csv_cells(table_of(["a\r=1"])) == ["a\n=1"]


def test_a_saved_csv_tells_excel_that_it_holds_greek(tmp_path):
    table_of(["λόγος"]).save(tmp_path / "greek.csv")
    table_of(["arma"]).save(tmp_path / "latin.csv")
    assert (tmp_path / "greek.csv").read_bytes() == "\ufeffcell\nλόγος\n".encode()
    assert (tmp_path / "latin.csv").read_bytes() == b"cell\narma\n"


def test_text_says_how_to_get_the_rows_it_cut(tmp_path):
    report = table_of([f"row{n}" for n in range(30)])
    assert "row29" not in str(report)
    assert "the first 20 of 30. For all, add -o report.txt" in str(report)
    report.save(tmp_path / "report.txt")
    assert "row29" in (tmp_path / "report.txt").read_text("utf-8")


def test_a_wide_table_fits_the_terminal_and_loses_nothing():
    columns = {"text": [VERSE * 5], **{f"feature_{n}": [n + 100] for n in range(20)}}
    text = Terminal(80).render(report_of(Table("wide", columns)))
    assert max(map(len, text.splitlines())) <= 80
    assert all(str(n + 100) in text for n in range(20))


@given(st.text())
def test_no_text_can_command_the_terminal(cell):
    cell = f"\x1b[2J{cell}[red]"
    blocks = Table("t", {cell: [cell]}, cell, cell), Paragraph(cell), annotated([Mark(0, 2, cell)])
    text = report_of(*blocks, title=cell, headline=cell, warnings=[cell]).render()
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", text)
    assert "[red]" in text


def test_marks_line_up_with_their_letters_in_the_terminal():
    marks = [Mark(0, 2, "-"), Mark(2, 4, "u", after="|"), Mark(5, 13, below="NOUN")]
    above, line, below = report_of(annotated(marks)).render().split("\n\n")[1].splitlines()
    assert line.startswith("1  ███    Arma| virumque cano")
    assert line.endswith("DDSS")
    assert (above.index("u"), below.index("NOUN")) == (line.index("ma|"), line.index("vir"))


def test_colour_adds_nothing_but_colour():
    marks = [Mark(0, 4, weight=np.float32(-0.9)), Mark(14, 18, "-", after="‖", category="verb")]
    report = report_of(annotated(marks), Table("t", {"a": [1]}), warnings=["Beware"])
    coloured = Terminal(colour=True).render(report)
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == report.render() != coloured
    assert "cano,‖ Troiae" in report.render()


def test_long_prose_wraps_between_words():
    block = annotated([], f"{VERSE}. " * 20, form="prose")
    rows = Terminal(60).render(report_of(block)).split("\n\n")[1].splitlines()
    assert max(map(len, rows)) <= 60
    assert " ".join(rows).split()[2:-1] == block.passage.string.split()


def test_the_page_keeps_a_marked_line_as_it_was_written():
    marks = [Mark(0, 2, "-", after="|", weight=0.5), Mark(5, 13, below="NOUN", category="noun")]
    page = lxml.html.fromstring(report_of(annotated(marks)).render("html"))
    assert page.xpath("string(//div[@lang='la']//span)") == VERSE
    assert page.xpath("//i/@data-below") == ["NOUN"]


def test_markup_stays_text_all_through_the_page():
    data = {"name": [MARKUP], "size": [1]}
    mark = Mark(0, 4, MARKUP, MARKUP, MARKUP, 1, MARKUP, MARKUP)
    passage = annotated([mark])
    work = replace(passage.passage.work, lines=[MARKUP], refs=[MARKUP])
    blocks = [
        Paragraph(MARKUP, MARKUP),
        Table(MARKUP, {MARKUP: [MARKUP]}, MARKUP, MARKUP),
        Chart("fixed", BARS, data, MARKUP, MARKUP),
        replace(passage, passage=replace(passage.passage, work=work)),
    ]
    signature = sign(MARKUP, [], {MARKUP: MARKUP})
    report = report_of(
        *blocks, title=MARKUP, headline=MARKUP, warnings=[MARKUP], signature=signature
    )
    page = lxml.html.fromstring(report.render("html"))
    assert not page.xpath("//*[@src or @onerror] | //link | //comment()")
    table, chart = map(json.loads, page.xpath("//script[@type='application/json']/text()"))
    assert table == [[MARKUP, [MARKUP], False]]
    assert chart["data"]["values"] == [{"name": MARKUP, "size": 1}]
    assert page.findtext(".//h1") == MARKUP


def test_layers_nest_and_leave_the_line_as_it_was_written():
    layers = {
        "grammar": [Mark(14, 18, below="verb")],
        "metre": [Mark(14, 16, "u"), Mark(16, 18, "-", after="‖")],
        "surprise": [Mark(15, 17, weight=1)],
    }
    line = lxml.html.fromstring(f"<p>{HtmlLines().layered(VERSE, layers)}</p>")
    assert line.text_content() == VERSE
    assert line.xpath("i[@data-below]//i[contains(@class, 'metre')]/i/text()") == ["a", "n"]
    assert [(b.getparent().tag, b.tail) for b in line.iter("b")] == [("p", VERSE[19:])]


@given(st.text(min_size=1), st.lists(st.sets(st.integers(0, 20)), max_size=3))
def test_no_layers_change_a_text(text, cuts):
    layers = {
        f"layer{n}": [Mark(a, b, "-", "tag", "|", 0.5) for a, b in pairwise(sorted(edges))]
        for n, edges in enumerate({min(cut, len(text)) for cut in layer} for layer in cuts)
    }
    assert html.unescape(re.sub("<[^>]*>", "", HtmlLines().layered(text, layers))) == text


@pytest.mark.parametrize("format", ["text", "json", "csv", "html", "newick"])
def test_a_stored_report_renders_as_it_did(format):
    blocks = [
        Paragraph("Words"),
        Table("t", {"n": np.arange(3), "x": np.float32([0.1, np.nan, 2])}, formats={"x": ".0%"}),
        Chart("bars", BARS, {"name": ["a"], "size": np.ones(1)}),
        annotated([Mark(np.int64(0), 2, "-", weight=np.float32(0.5), category="noun")]),
    ]
    report = report_of(*blocks, warnings=["Beware"], exports={"newick": lambda: "(a,b);"})
    assert restore(json.loads(json.dumps(store(report)))).render(format) == report.render(format)


def test_a_long_table_is_data_in_the_page_not_elements():
    page = lxml.html.fromstring(table_of(np.arange(5000)).render("html"))
    assert len(page.xpath("//tbody/tr")) == 20
    assert len(json.loads(page.xpath("//script/text()")[0])[0][1]) == 5000


def test_a_notebook_gets_the_page_in_a_frame():
    report = table_of([1, 2])
    frame = lxml.html.fragment_fromstring(report._repr_html_())
    assert (frame.tag, frame.get("srcdoc")) == ("iframe", report.render("html"))
    assert report.tables["rows"].cell.tolist() == [1, 2]
    assert repr(report) == "<Report: Title. The answer. Tables: rows (2)>"


@pytest.mark.parametrize(("suffix", "magic"), [("svg", b"<svg"), ("pdf", b"%PDF"), ("png", b"PNG")])
def test_a_chart_is_saved_as_a_picture(tmp_path, suffix, magic):
    report_of(Chart("bars", BARS, {"name": ["a"], "size": [1]})).save(tmp_path / f"x.{suffix}")
    assert magic in (tmp_path / f"x.{suffix}").read_bytes()[:4]


def test_the_name_of_a_picture_chooses_its_chart(tmp_path):
    charts = (Chart(name, BARS, {"name": [name], "size": [1]}) for name in ("Ovid", "Lucan"))
    report_of(*charts).save(tmp_path / "Lucan.svg")
    assert ">Lucan<" in (tmp_path / "Lucan.svg").read_text("utf-8")


def test_a_report_has_formats_of_its_own(tmp_path):
    report = report_of(exports={"newick": lambda: "(a,b);", "tei": lambda: iter(["<TEI", "/>"])})
    report.save(tmp_path / "text.xml")
    assert (report.render("newick"), (tmp_path / "text.xml").read_text()) == ("(a,b);", "<TEI/>")


@pytest.mark.parametrize(
    ("name", "message"),
    [("x.doc", "End its name with"), ("no/x.txt", "no folder"), ("x.png", "no chart")],
)
def test_what_cannot_be_saved_is_refused(tmp_path, name, message):
    with pytest.raises(VarroError, match=message):
        report_of().save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_saving_never_overwrites_the_text(write):
    path = write(VERSE)
    with pytest.raises(VarroError, match="one of the inputs"):
        report_of(signature=sign("test", [load(path)])).save(path)
    assert path.read_text() == VERSE


def test_a_failed_save_leaves_the_old_file(write):
    def broken():
        yield "half"
        raise KeyboardInterrupt

    path = write("old", "tree.nwk")
    with pytest.raises(KeyboardInterrupt):
        report_of(exports={"newick": broken}).save(path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_workbook_has_every_table_and_its_text_stays_text(tmp_path):
    cells = ["-uu-", "=1+1", "#N/A", "λόγος", "1.10"]
    tables = Table("lines", {"text": cells}), Table("counts", {"n": [1, 2.5, float("nan")]})
    report_of(*tables, warnings=["Beware"]).save(tmp_path / "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert book.sheetnames == ["lines", "counts", "about"]
    assert [(c.value, c.data_type) for c in book["lines"]["A"][1:]] == [(c, "s") for c in cells]
    assert [cell.value for cell in book["counts"]["A"]][:3] == ["n", 1, 2.5]
    assert ("Warning", "Beware") in book["about"].values


def test_a_saved_page_sets_commands_as_code_and_still_escapes():
    page = Report("Title", "Run `varro <b>verify`.", {}, [], {}).render("html")
    assert "Run <code>varro &lt;b&gt;verify</code>." in page


def test_a_long_cell_is_abridged_only_on_the_screen():
    report = report_of(Table("rows", {"text": ["verba " * 9 + "finis"]}, terminal_characters=12))
    assert "verba verba …" in Terminal().render(report)
    assert "finis" in Terminal(complete=True).render(report) and "finis" in report.render("csv")
