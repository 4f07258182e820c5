"""The page in Chromium, used as a classicist would use it."""

import re

import docx
import pytest

import varro
from benchmarks.product.workbench import served

expect = pytest.importorskip("playwright.sync_api", reason="needs varro[test-all]").expect

GREEK = ["μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "οὐλομένην, ἣ μυρί᾽ Ἀχαιοῖς ἄλγε᾽ ἔθηκε,"]
LATIN = [
    "Arma virumque cano, Troiae qui primus ab oris",
    "Italiam fato profugus Laviniaque venit",
    "litora, multum ille et terris iactatus et alto",
]
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def bring(page, *paths):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files")
    chooser.value.set_files(paths)


def lines(page):
    return page.locator(".text-pane .passage p")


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


def test_a_bad_file_gets_a_clear_message_and_is_not_kept(page, bench, write):
    page.goto(bench.address)
    bring(page, write(b"%PDF-1.7", "article.pdf"), write(LATIN[0], "sound.txt"))
    expect(page.get_by_role("alert")).to_have_text(re.compile("^article.pdf: It is a PDF.*Save"))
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
    with served(tmp_path, port=bench.port):
        page.reload()
        expect(lines(page).nth(1).locator("small")).to_have_text("DSSDD ✎")
        press(page, "Scan")
        page.locator(".analysis-side .primary").click()
        expect(page.locator(".report")).to_contain_text("as corrected")
        press(page, "Undo my correction")
        expect(lines(page).nth(1).locator("small")).to_have_text("DSDSD")
        expect(page.get_by_text("Run this again")).to_be_visible()
        page.get_by_role("link", name="Texts").click()
        expect(page.get_by_label("Paste a text")).to_have_value("litora")


def test_a_long_job_shows_progress_and_is_cancelled(page, bench, ovid):
    page.goto(f"{bench.address}#generate")
    page.get_by_label("Author").select_option("Vergil")
    page.get_by_label("Lines").fill("10000")
    press(page, "Write")
    expect(page.locator("progress[value]")).to_be_visible()
    page.goto(f"{bench.address}#read?text={ovid}")  # the page goes on working meanwhile
    expect(lines(page).first.locator("small")).to_have_text("DDDSD")
    page.get_by_role("link", name="Results").click()
    press(page, "Cancel")
    expect(page.locator(".history li").first).to_contain_text("Cancelled.")


def test_layers_combine_and_a_line_is_explained_by_keyboard(page, bench, ovid, remedia):
    page.goto(f"{bench.address}#read?text={ovid}")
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
    bench.run("attribute", [ovid], window=16)
    page.goto(f"{bench.address}#read?text={ovid}&command=attribute")
    chart = page.locator("figure[data-name=windows].lletters")
    chart.locator(".mark-symbol.role-mark path").nth(2).click()
    expect(page.locator(".visited cite")).to_have_text(list(map(str, range(33, 49))))
    lines(page).nth(50).click()
    page.get_by_role("button", name="Show in the chart").click()
    ring, point = (
        chart.locator(s).last.bounding_box() for s in (".ring", ".mark-symbol.role-mark path")
    )
    assert ring["x"] < point["x"] < ring["x"] + ring["width"]
    assert ring["y"] < point["y"] < ring["y"] + ring["height"]


def test_a_long_text_is_marked_near_the_eye_and_keeps_its_place(page, bench, write):
    text = bench.upload(write("\n".join(LATIN * 1000), "long.txt"))
    page.goto(f"{bench.address}#read?text={text}")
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


def test_texts_are_classified_by_labels_typed_beside_them(page, bench, remedia, write):
    verses = remedia.read_text("utf-8").splitlines(keepends=True)
    for n in range(6):
        bench.upload(write("".join(verses[10 * n : 10 * n + 10]), f"Tenth {n}, a.txt"))
    page.goto(f"{bench.address}#compare?command=classify")
    for n in range(6):
        page.get_by_label(f"Label of Tenth {n}, a").fill(['=odd, "one"', "even"][n % 2])
    page.reload()
    page.locator(".side .primary").click()
    expect(page.locator(".report, .complaint")).to_contain_text('=odd, "one"')
    expect(page.locator(".headline")).to_contain_text("6 held-out")


def test_a_work_is_downloaded_under_its_licence_and_opened(page, bench, data):
    page.goto(f"{bench.address}#library")
    page.get_by_label("Search the library").fill("virgil bucolica")
    expect(page.locator(".catalogue li")).to_contain_text(["CC BY-SA"])
    page.get_by_role("button", name="Download Eclogues").click()
    page.get_by_role("link", name="Eclogues").click()
    page.get_by_label("Passage").fill("4")
    page.keyboard.press("Enter")
    expect(lines(page).first).to_contain_text("Sicelides Musae")


def test_a_result_outlives_its_text_and_is_not_shown_for_a_namesake(page, bench, write):
    text = bench.upload(write(LATIN[0], "Namesake.txt"))
    bench.run("scan", [text])
    bench.ask("DELETE", "files/texts", id=text)
    bench.upload(write(LATIN[1], "Namesake.txt"))
    page.goto(f"{bench.address}#read?text={text}&command=scan")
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
    page.goto(f"{bench.address}#results")
    page.get_by_role("link", name="onerror=alert(1) b &amp;").click()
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
    page.goto(f"{bench.address}#read?text={ovid}")
    expect(lines(page).first).to_be_visible()
    expect(page.locator(".analysis-side")).to_be_hidden()
    page.emulate_media(media="print")
    expect(lines(page).last.locator(".metre").first).to_be_visible()
    expect(page.locator("button:visible, input:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    press(page, "Analysis")
    expect(page.locator(".text-side")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 820
