"""What a user does in the page."""

import io
from urllib.parse import urlencode

import pypdfium2
import pytest

expect = pytest.importorskip("playwright.sync_api", reason="needs varro[test-all]").expect

GREEK = ["μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "οὐλομένην, ἣ μυρί᾽ Ἀχαιοῖς ἄλγε᾽ ἔθηκε,"]
LATIN = [
    "Arma virumque cano, Troiae qui primus ab oris",
    "Italiam fato profugus Laviniaque venit",
    "litora, multum ille et terris iactatus et alto",
]
PROSE = [
    "Quo usque tandem abutere, Catilina, patientia nostra?",
    "Quam diu etiam furor iste tuus nos eludet?",
    "Quem ad finem sese effrenata iactabit audacia?",
    "Patere tua consilia non sentis, constrictam iam horum omnium scientia teneri coniurationem "
    "tuam non vides?",
    "Senatus haec intellegit, consul videt, hic tamen vivit.",
]


def visit(page, bench, view, **place):
    page.goto(f"{bench.address}#{view}?{urlencode(place)}")


def back(page):
    page.evaluate("history.back()")  # in Firefox, go_back waits for a load that never comes


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def tab(page, name):
    page.locator(".tabs").get_by_role("button", name=name, exact=True).click()


def run(page):
    """Submits an analysis's form, and waits for the new result."""
    button = page.locator(":is(.analysis, .side) .options > .primary")
    button.wait_for()
    page.evaluate("document.querySelectorAll('.report, .complaint').forEach((e) => e.remove())")
    button.press("Enter")
    page.locator(".report, .status .complaint").wait_for()
    complaints = page.locator(".status .complaint").all_inner_texts()
    assert not complaints, complaints


def bring(page, *paths):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files")
    chooser.value.set_files(paths)


def lines(page):
    return page.locator(".text-pane .passage p")


def asked(page):
    """The texts and options that a result says it was made with."""
    return page.locator(".report .asked")


def name_of(id):
    return id.partition("/")[2].removesuffix(".txt")


def choose(scope, ids):
    """Ticks these texts in a list, and no others."""
    press(scope, "None")
    for id in ids:
        scope.get_by_role("checkbox", name=name_of(id) if "/" in id else id, exact=True).check()


def printed(page):
    """The text that comes out on paper."""
    document = pypdfium2.PdfDocument(io.BytesIO(page.pdf()))
    return "\n".join(sheet.get_textpage().get_text_bounded() for sheet in document)
