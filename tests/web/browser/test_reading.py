"""Bringing a text, reading it with its layers, and correcting it."""

import re

import docx
import pypdfium2

import varro
from benchmarks.product.workbench import served
from tests.web.browser.actions import (
    GREEK,
    LATIN,
    PROSE,
    asked,
    bring,
    expect,
    lines,
    press,
    printed,
    run,
    tab,
    visit,
)

SIDES = ("x", "width"), ("y", "height")
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def is_ringed(page, point):
    ring, point = page.locator(".ring:visible").last.bounding_box(), point.bounding_box()
    centres = ((box[at] + box[size] / 2 for box in (ring, point)) for at, size in SIDES)
    return all(abs(one - other) < 3 for one, other in centres)


def test_a_pasted_passage_is_attributed(page, bench, remedia):
    page.goto(bench.address)
    page.get_by_label("Paste a text").fill(remedia.read_text("utf-8"))
    page.reload()
    expect(page.get_by_label("Paste a text")).to_have_value(remedia.read_text("utf-8"))
    press(page, "Analyse")
    expect(page.locator(".headline")).to_contain_text("The style is Ovid's")
    page.reload()
    expect(page.locator("[data-name=probabilities] svg")).to_contain_text("Ovid")
    expect(lines(page)).to_have_count(64)
    page.get_by_text("As a command").click()
    expect(page.locator(".command")).to_contain_text("varro analyse")
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as saved:
        page.get_by_text("Web page (HTML)").click()
    assert saved.value.suggested_filename.endswith(".html")


def test_a_saved_report_draws_its_charts_offline(page, remedia, tmp_path):
    report = varro.analyse(remedia)
    report.save(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".drawing > svg")).to_have_count(len(report.select(varro.report.Chart)))


def test_a_word_file_is_read(page, bench, tmp_path):
    document = docx.Document()
    for line in LATIN:
        document.add_paragraph(line)
    document.save(tmp_path / "Aeneid I.docx")
    page.goto(bench.address)
    bring(page, tmp_path / "Aeneid I.docx")
    expect(lines(page).locator("> span")).to_have_text(LATIN)
    expect(lines(page).first.locator("small")).to_have_text("DDSSD")


def test_a_dropped_tei_file_keeps_its_citations_and_loses_its_notes(page, bench):
    verses = f'<l n="1">{GREEK[0]}<note>so the MSS</note></l><l n="1a">{GREEK[1]}</l>'
    tei = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{verses}</body></text></TEI>'
    page.goto(bench.address)
    files = page.evaluate_handle(
        "tei => { const t = new DataTransfer(); t.items.add(new File([tei], 'a.xml')); return t }",
        tei,
    )
    page.locator("textarea").dispatch_event("drop", {"dataTransfer": files})
    expect(lines(page).first.locator("small")).to_have_text("DDSDD")
    expect(lines(page).locator("> span")).to_have_text(GREEK)
    expect(lines(page).locator("cite")).to_have_text(["1", "1a"])


def test_a_web_page_and_a_pdf_are_read(page, bench, write):
    style = "font: 8pt serif; white-space: nowrap"
    html = f"<html><body style='{style}'><p>{'<br>'.join(LATIN)}</p></body></html>"
    page.set_content(html)
    for path in (write(page.pdf(), "printed.pdf"), write(html, "saved.html")):
        page.goto(bench.address)
        bring(page, path)
        expect(lines(page).locator("> span")).to_have_text(LATIN)


def test_a_bad_file_gets_a_clear_message_and_is_not_kept(page, bench, write, tmp_path):
    scan = pypdfium2.PdfDocument.new()
    scan.new_page(500, 700)
    scan.save(tmp_path / "article.pdf")
    page.goto(bench.address)
    bring(page, tmp_path / "article.pdf", write(LATIN[0], "sound.txt"))
    expect(page.get_by_role("alert")).to_have_text(re.compile("^article.pdf: .*scan"))
    expect(page.get_by_role("link", name="sound")).to_be_visible()
    expect(page.get_by_role("link", name="article")).to_have_count(0)


def test_a_correction_holds_after_a_restart(page, tmp_path, write):
    with served(tmp_path) as bench:
        page.goto(bench.address)
        bring(page, write("\n".join(LATIN), "Aeneid.txt"))
        expect(lines(page).nth(1).locator("small")).to_have_text("DSDSD")
        lines(page).nth(1).click()
        press(page, "Correct the scansion")
        press(page, "fa, long")
        press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text("cannot be read as")
        for foot in ("3 dactyl", "4 spondee"):
            press(page, foot)
        press(page, "Save")
        expect(lines(page).nth(1).locator("small")).to_have_text("DSSDD ✎")
        bench.ask("PUT", "draft", {"text": "litora"})
    expect(page.get_by_text("Varro has stopped")).to_be_visible()
    with served(tmp_path, port=bench.port) as restarted:
        expect(page.get_by_role("alert")).to_contain_text("with its token")
        page.goto(page.url.replace(bench.origin, restarted.address))
        expect(lines(page).nth(1).locator("small")).to_have_text("DSSDD ✎")
        tab(page, "Scan")
        run(page)
        expect(page.locator(".report")).to_contain_text("as corrected")
        press(page, "Undo my correction")
        expect(lines(page).nth(1).locator("small")).to_have_text("DSDSD")
        expect(page.get_by_text("Run this again")).to_be_visible()
        page.get_by_role("link", name="Texts").click()
        expect(page.get_by_label("Paste a text")).to_have_value("litora")


def test_a_long_job_shows_progress_and_is_cancelled(page, bench, ovid):
    visit(page, bench, "generate")
    page.get_by_label("Author").select_option("Vergil")
    page.get_by_role("spinbutton", name="Lines").fill("10000")
    press(page, "Write")
    expect(page.locator("progress[value]")).to_be_visible()
    visit(page, bench, "read", text=ovid)  # the page goes on working meanwhile
    expect(lines(page).first.locator("small")).to_have_text("DDDSD")
    page.get_by_role("link", name="Results").click()
    press(page, "Cancel")
    expect(page.locator(".history li").first).to_contain_text("Cancelled.")


def test_layers_combine_and_a_line_is_explained_by_keyboard(page, bench, ovid, remedia):
    visit(page, bench, "read", text=ovid)
    for layer in ("Grammar", "Surprise", "Evidence"):
        page.get_by_role("checkbox", name=layer).press("Space")
    expect(page.locator(".text-pane .grammar .evidence .metre .surprise").first).to_be_visible()
    expect(lines(page).locator("> span")).to_have_text(
        list(varro.read(remedia).tables["lines"].text)
    )
    page.get_by_label("Evidence for which author").select_option("Lucan")
    lines(page).first.press("ArrowDown")
    page.keyboard.press("Enter")
    note = page.get_by_role("region", name="About 2")
    for said in ("pentameter", "bellum", "bits a letter", "Lucan, by"):
        expect(note).to_contain_text(said)
    page.keyboard.press("Escape")
    expect(note).to_have_count(0)
    expect(lines(page).nth(1)).to_be_focused()


def test_a_chart_leads_to_its_lines_and_back(page, bench, ovid):
    job = bench.run("attribute", [ovid], window=16)
    visit(page, bench, "read", text=ovid, job=job["id"])
    chart = page.locator("figure[data-name=windows].linked")
    chart.locator(".mark-symbol.role-mark path").nth(2).click()
    expect(page.locator(".visited cite")).to_have_text(list(map(str, range(33, 49))))
    lines(page).nth(50).click()
    page.get_by_role("button", name="Show in the chart").click()
    assert is_ringed(page, chart.locator(".mark-symbol.role-mark path").last)


def test_a_long_text_is_marked_near_the_eye_and_keeps_its_place(page, bench, write):
    text = bench.upload(write("\n".join(LATIN * 1000), "long.txt"))
    visit(page, bench, "read", text=text)
    expect(lines(page).first.locator("small")).to_have_text("DDSSD")
    far = lines(page).nth(2500)
    expect(far.locator("i")).to_have_count(0)
    page.get_by_label("Go to line").fill("2501")
    page.keyboard.press("Enter")
    expect(far.locator("small")).to_have_text("DSDSD")
    expect(far).to_be_in_viewport()
    expect(page).to_have_url(re.compile("top=24"))
    page.reload()
    expect(far.locator("small")).to_have_text("DSDSD")
    expect(far).to_be_in_viewport()
    page.get_by_role("checkbox", name="Grammar").check()
    expect(far.locator(".grammar").first).to_be_in_viewport()


def test_a_result_outlives_its_text_and_is_not_shown_for_a_namesake(page, bench, write):
    text = bench.upload(write(LATIN[0], "Namesake.txt"))
    bench.run("scan", [text])
    bench.ask("DELETE", "files/texts", id=text)
    bench.upload(write(LATIN[1], "Namesake.txt"))
    visit(page, bench, "read", text=text, command="scan")
    expect(lines(page).locator("small")).to_have_text("DSDSD")
    expect(page.locator(".report")).to_have_count(0)
    page.get_by_role("link", name="Results").click()
    page.get_by_role("link", name="Scansion of Namesake").click()
    expect(page.locator(".report")).to_contain_text(LATIN[0])


def test_markup_in_a_text_a_citation_or_a_name_is_shown_as_text(page, bench):
    safe = MARKUP.replace("&", "&amp;amp;").replace("<", "&lt;")
    verses = "".join(f'<l n="{n}&lt;u&gt;">{line} {safe}</l>' for n, line in enumerate(LATIN * 9))
    tei = f"<TEI><text><body>{verses}</body></text></TEI>".encode()
    text = bench.ask("POST", "files/texts", tei, name=f"{MARKUP}.xml")["id"]
    assert bench.run("read", [text], language="latin")["state"] == "done"
    visit(page, bench, "results")
    page.get_by_role("link", name="onerror=alert(1) b &amp;").first.click()
    expect(page.locator(".report")).to_be_visible()  # though the text needs to be told its language
    page.locator("summary", has_text="Settings").click()
    page.get_by_label("Language").select_option("latin")
    press(page, "Read again")
    for layer in ("Grammar", "Surprise"):
        page.get_by_role("checkbox", name=layer).check()
    expect(page.locator(".text-pane .grammar .surprise").first).to_be_visible()
    lines(page).first.click()
    expect(page.locator(".note")).to_contain_text("onerror")
    expect(lines(page).first).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator(".report td").nth(1)).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("main img, cite u")).to_have_count(0)


def test_a_tablet_shows_one_pane_at_a_time_and_print_shows_no_controls(page, bench, ovid):
    page.set_viewport_size({"width": 820, "height": 1100})
    visit(page, bench, "read", text=ovid)
    expect(lines(page).last.locator(".metre").first).to_be_attached()
    expect(page.locator(".analysis-side")).to_be_hidden()
    paper = printed(page)
    assert "DDDSD" in paper
    assert not any(control in paper for control in ("Settings", "Library", "Go to line"))
    press(page, "Analysis")
    expect(page.locator(".text-side")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 820


def test_prose_is_addressed_by_sentence(page, bench, write):
    visit(page, bench, "read", text=bench.upload(write(" ".join(PROSE), "Paragraph.txt")))
    expect(lines(page).locator("> span")).to_have_text(PROSE)
    for layer in ("Rhythm", "Surprise", "Evidence"):
        page.get_by_role("checkbox", name=layer).check()
    run(page)
    points = page.locator("figure[data-name=surprise].linked .mark-symbol.role-mark path")
    points.nth(2).click()
    expect(page.locator(".visited > span")).to_have_text([PROSE[2]])
    for said in ("Ending at audacia", "bits a letter"):
        expect(page.locator(".note")).to_contain_text(said)
    lines(page).nth(3).click()
    page.get_by_role("button", name="Show in the chart").click()
    assert is_ringed(page, points.nth(3))


def test_verses_that_share_a_citation_are_each_reached(page, bench, write):
    rows = "".join(f"<oct. {n}>\t{line}\n" for n, line in zip((185, 186, 186), LATIN, strict=True))
    visit(page, bench, "read", text=bench.upload(write(rows, "twice.tess")), command="read")
    run(page)
    page.locator("[data-name=lines] .citation").nth(2).click()
    expect(page.locator(".visited > span")).to_have_text([LATIN[2]])


def test_a_macron_that_the_line_cannot_bear_is_refused(page, bench, write):
    verses = [*LATIN, "Troia; nunc placida compostus pace quiescit"]
    visit(page, bench, "read", text=(text := bench.upload(write("\n".join(verses), "Troy.txt"))))
    expect(lines(page).last.locator("small")).to_contain_text("DDSSD")
    lines(page).last.click()
    press(page, "Correct the scansion")
    page.get_by_label("Scan as").fill("plācida")
    page.get_by_role("checkbox", name="Grammar").check()  # which leaves what is typed alone
    expect(page.locator(".parses")).to_be_visible()
    expect(page.get_by_label("Scan as")).to_have_value("plācida")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("cannot be scanned")
    assert bench.ask("GET", "corrections", text=text) == {}


def test_settings_and_rows_are_kept_with_the_text(page, bench, write):
    heading = "LIBER PRIMUS"
    bench.upload(write("\n".join([heading, "", *LATIN * 2]), "Overruled.txt"))

    def reopen():
        page.get_by_role("link", name="Texts").click()
        page.get_by_role("link", name="Overruled").click()

    page.goto(bench.address)
    reopen()
    press(page, "Rows")
    page.get_by_role("checkbox", name=heading).check()
    page.get_by_role("checkbox", name=LATIN[0]).last.click()
    page.get_by_role("checkbox", name=LATIN[2]).last.click(modifiers=["Shift"])
    press(page, "Save")
    expect(lines(page)).to_have_count(4)
    reopen()
    expect(lines(page).locator("> span")).to_have_text([heading, *LATIN])
    tab(page, "As read")
    run(page)
    expect(asked(page)).to_contain_text("Drop: 5-7")

    page.locator("summary", has_text="Settings").click()
    page.get_by_label("Language").select_option("latin")
    page.get_by_label("Form", exact=True).select_option("prose")
    page.get_by_label("Input format").select_option("text")
    press(page, "Read again")
    expect(page.locator(".heading")).to_contain_text("Latin prose")
    reopen()
    expect(page.locator(".heading")).to_contain_text("Latin prose")


def test_layers_that_were_pruned_are_made_again(page, bench, write):
    visit(page, bench, "read", text=(text := bench.upload(write("\n".join(LATIN), "Pruned.txt"))))
    expect(lines(page).first.locator("small")).to_have_text("DDSSD")
    for job in bench.ask("GET", "jobs")["jobs"]:
        if job["texts"] == [text]:
            bench.ask("DELETE", f"jobs/{job['id']}")
    lines(page).first.click()
    expect(page.locator(".note")).to_contain_text("hexameter")


def test_a_line_past_the_first_part_of_a_very_long_text_is_reached(page, bench, write):
    rows = "".join(f"<a {n}>\tarma cano\n" for n in range(1, 30_020))
    visit(page, bench, "read", text=bench.upload(write(rows, "vast.tess")), layers="")
    page.locator(".go input").fill("30010")
    page.keyboard.press("Enter")
    expect(page.locator(".visited cite")).to_have_text("30010")
    expect(lines(page)).to_have_count(19)


def test_greek_has_grammar_and_latin_prose_has_macrons(page, bench, write):
    visit(page, bench, "read", text=bench.upload(write("\n".join(GREEK), "Wrath.txt")))
    page.get_by_role("checkbox", name="Grammar").check()
    expect(lines(page).first.locator(".grammar").first).to_have_attribute("data-below", "noun")
    lines(page).first.click()
    expect(page.locator(".parses")).to_contain_text("ἀείδω")

    visit(page, bench, "read", text=bench.upload(write(" ".join(PROSE), "Marked.txt")))
    page.get_by_role("checkbox", name="Macrons").check()
    expect(lines(page).first.locator(".macrons.for").first).to_have_text("o")
    with page.expect_download() as saved:
        page.get_by_text("Download the text with macrons").click()
    assert saved.value.path().read_text("utf-8").startswith("Quō ")


def test_selected_words_are_searched_for_and_a_hit_opens_its_line(page, bench, ovid, write):
    other = bench.upload(
        write("\n".join([*LATIN, "bella mihi, video, bella parantur"]), "Wars.txt")
    )
    visit(page, bench, "read", text=ovid)
    expect(lines(page).nth(1).locator(".metre").first).to_be_visible()
    lines(page).nth(1).locator("> span").select_text()
    page.get_by_role("link", name="Search for Bella mihi video bella parantur ait").click()
    page.get_by_label("Query").fill("bella parantur")
    page.get_by_label("Choose Within").click()
    page.get_by_role("button", name="None").click()
    page.get_by_role("checkbox", name="Wars").check()
    run(page)
    page.get_by_role("link", name="Wars 4").click()
    expect(page.locator(".visited cite")).to_have_text("4")
    expect(page).to_have_url(re.compile(other.partition("/")[2]))


def test_an_echo_opens_its_source_at_the_line(page, bench, ovid, remedia, write):
    borrowed = remedia.read_text("utf-8").splitlines()[10]
    visit(page, bench, "read", text=bench.upload(write("\n".join([*LATIN, borrowed]), "Thief.txt")))
    page.get_by_role("checkbox", name="Echoes").check()
    page.get_by_label("Echoes of which text").select_option(ovid)
    expect(lines(page).last.locator(".echoes").first).to_be_visible()
    lines(page).last.click()
    page.get_by_role("link", name="remedia 11").click()
    expect(page.locator(".visited cite")).to_have_text("11")
    expect(lines(page)).to_have_count(64)
