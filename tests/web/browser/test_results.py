"""Forms, their results, and the list of results."""

import re

from tests.web.browser.actions import (
    LATIN,
    asked,
    back,
    choose,
    expect,
    lines,
    name_of,
    press,
    printed,
    run,
    visit,
)


def runs(bench, text):
    return [j for j in bench.ask("GET", "jobs")["jobs"] if j["texts"] == [text] and not j["layer"]]


def test_the_click_that_leaves_the_passage_field_is_not_lost(page, bench, ovid):
    visit(page, bench, "read", text=ovid, command="scan")
    expect(lines(page)).to_have_count(64)
    page.get_by_label("Passage").fill("1-6")
    page.locator(".analysis .primary").click(delay=400)  # the text changes while it is held down
    expect(page.locator(".report h1")).to_have_text("Scansion of remedia 1-6")
    expect(lines(page)).to_have_count(6)
    page.get_by_label("Passage").fill("7-10")
    page.get_by_role("button", name="As read").click(delay=400)
    expect(page.locator(".analysis .primary")).to_have_text("Show what was read")
    run(page)
    expect(page.locator(".headline")).to_contain_text("4 lines (7-10)")


def test_a_bad_passage_is_no_dead_end(page, bench, ovid):
    visit(page, bench, "read", text=ovid, passage="900")
    expect(page.get_by_role("alert")).to_contain_text("As read shows the citations")
    expect(page.get_by_role("button", name="As read")).to_be_visible()
    expect(lines(page)).to_have_count(64)
    press(page, "Clear the passage")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_label("Passage")).to_have_value("")


def test_a_cancelled_opening_is_no_dead_end(page, bench, write):
    text = bench.upload(write("\n".join(LATIN * 20_000), "Slow.txt"))
    busy = [{"layer": name, "texts": [text]} for name in ("evidence", "grammar")]
    busy = [bench.ask("POST", "jobs", order) for order in busy]  # so that the text waits its turn
    visit(page, bench, "read", text=bench.upload(write(LATIN[0], "Waiting.txt")))
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    for job in busy:
        bench.ask("DELETE", f"jobs/{job['id']}")
    press(page, "Try again")
    expect(lines(page)).to_have_count(1)


def test_a_form_and_its_result_agree(page, bench, ovid):
    visit(page, bench, "read", text=ovid, command="features")
    field, notice = page.get_by_label("What to count"), page.get_by_text("This result was made")
    field.fill("words")
    run(page)
    field.fill("metre")
    expect(notice).to_be_visible()
    page.reload()
    expect(field).to_have_value("metre")
    expect(page.locator(".report")).to_have_count(0)
    run(page)
    expect(notice).to_be_hidden()
    back(page)
    for _ in ("after Back", "after a reload"):
        expect(asked(page)).to_have_text("What to count: words · remedia.txt")
        expect(field).to_have_value("words")
        page.reload()
    bench.ask("DELETE", f"jobs/{re.search('job=([0-9a-f]+)', page.url)[1]}")
    page.reload()
    expect(page.get_by_text("That result has been removed")).to_be_visible()
    expect(page.locator(".report")).to_have_count(0)


def test_typed_labels_are_the_ones_used(page, bench, tenths):
    def label(names):
        for n, id in enumerate(tenths):
            page.get_by_label(f"Label of {name_of(id)}").fill(names[n % 2])

    visit(page, bench, "compare", command="classify")
    label(['=odd, "one"', "even"])
    page.reload()
    run(page)
    expect(page.locator(".headline")).to_contain_text("6 held-out")
    page.get_by_role("link", name="Results").click()
    page.locator(".history a").first.click()
    expect(page.get_by_label(f"Label of {name_of(tenths[0])}")).to_have_value('=odd, "one"')
    label(["early", "late"])
    run(page)
    expect(page.locator(".report > div")).to_contain_text("early")
    expect(page.locator(".report")).not_to_contain_text("=odd")
    assert "Typed" not in str(bench.ask("GET", "files"))


def test_texts_left_in_against_join_no_other_view(page, bench, tenths):
    visit(page, bench, "compare")
    choose(page.get_by_role("group", name="texts"), tenths[:3])
    page.get_by_label("View").select_option("zeta")
    page.get_by_label("Choose Against").press("Enter")
    against = page.get_by_role("group", name="against")
    for key in ("ArrowDown", "ArrowDown"):  # which add nothing
        against.get_by_role("checkbox").first.press(key)
    expect(page.locator(".chips button")).to_have_count(0)
    choose(against, tenths[3:])
    page.keyboard.press("Escape")
    page.get_by_label("View").select_option("tree")
    expect(page.get_by_label("Choose Against")).to_be_hidden()
    run(page)
    expect(page.locator(".report")).not_to_contain_text(name_of(tenths[3]))


def test_a_double_click_does_one_thing_and_a_removal_is_undone(page, bench, write):
    bench.upload(write(LATIN[0], "Neighbour.txt"))
    page.goto(bench.address)
    page.get_by_label("Paste a text").fill("\n".join(LATIN))
    page.get_by_label("Title").fill("Doubled")
    page.get_by_role("button", name="Analyse").dblclick()
    expect(page.locator(".headline")).to_be_visible()
    text = "texts/Doubled.txt"
    assert len(runs(bench, text)) == 1

    bench.ask("PUT", "corrections", {"ref": "2", "ruling": "none"}, text=text)
    page.get_by_role("link", name="Texts").click()
    page.get_by_title("Remove Doubled.txt").dblclick(delay=100)
    expect(page.get_by_role("link", name="Doubled")).to_have_count(0)
    press(page, "Undo")
    expect(page.locator(".kept li")).to_contain_text(["Doubled", "Neighbour"])
    assert bench.ask("GET", "corrections", text=text) == {"2": "none"}

    page.get_by_role("link", name="Results").click()
    page.wait_for_timeout(500)  # past the double click
    page.get_by_title("Remove An analysis of Doubled").click()
    expect(page.get_by_role("link", name="of Doubled")).to_have_count(0)
    press(page, "Undo")
    page.get_by_role("link", name="of Doubled").click()
    expect(page.locator(".headline")).to_be_visible()


def test_a_figure_opens_its_words_and_every_column_is_printed(page, bench, tenths, write):
    odd = bench.upload(
        write("\n".join([*LATIN, "multa quoque, dum conderet urbem"]), "Odd one.txt")
    )
    job = bench.run("features", [*tenths[:4], odd])
    visit(page, bench, "compare", command="features", job=job["id"])
    table = page.locator("[data-name=features]")
    expect(page.locator(".report")).to_contain_text("the share of sentences")
    headings = table.locator("th").all_inner_texts()
    paper = "".join(printed(page).split())
    assert [name for name in headings if name.split()[-1] not in paper] == []

    cells = table.get_by_role("row", name="Odd one").locator("td")
    cells.nth(headings.index("dum")).get_by_role("button").click()
    hits = page.locator("[data-name=occurrences] tbody")
    expect(hits).to_contain_text("conderet urbem")
    expect(hits).to_contain_text("Odd one")
    with page.expect_download() as saved:
        page.locator("[data-name=occurrences]").get_by_text("Excel").click()
    assert saved.value.suggested_filename.endswith("occurrences.xlsx")


def test_results_are_searched_and_told_apart_and_a_tablet_shows_them(page, bench, remedia, write):
    text = bench.upload(write(remedia.read_bytes(), "Listed.txt"))
    for passage in ("1-10", "11-20", "900"):
        bench.run("features", [text], passage=passage)
    page.set_viewport_size({"width": 820, "height": 700})
    visit(page, bench, "results")
    page.get_by_label("Search the results").fill("listed.txt")
    names = page.locator(".history a")
    expect(names).to_have_text(["Features: Listed 11-20", "Features: Listed 1-10"])
    page.get_by_label("gave no result").check()
    expect(names).to_have_count(3)
    names.last.click()
    expect(page.locator(".report h1")).to_be_in_viewport()

    page.set_viewport_size({"width": 820, "height": 400})
    job = bench.run("features", [text, bench.upload(remedia)])
    visit(page, bench, "compare", command="features", job=job["id"])
    expect(page.locator(".report h1")).to_be_in_viewport()


def test_without_the_token_the_page_says_what_to_open(page, bench, ovid):
    page.goto(f"{bench.origin}#read?text={ovid}")
    expect(page.locator("main")).to_contain_text("with its token")
    page.goto(bench.address)
    expect(page.get_by_role("link", name="remedia")).to_be_visible()
    assert bench.token not in page.url
