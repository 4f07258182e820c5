"""Finding, downloading and opening the library's works."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from benchmarks.product.workbench import served
from tests.web.browser.actions import expect, lines, press, run, visit


def test_a_work_is_downloaded_opened_with_its_credit_and_mended(page, bench, home, data):
    visit(page, bench, "library")
    expect(page.get_by_role("status").first).to_contain_text("works by")
    assert page.locator(".catalogue li").count() == 0  # thousands of works are an index of authors
    page.get_by_label("Search the library").fill("virgil bucolica")
    expect(page.locator(".catalogue li")).to_contain_text(["CC BY-SA"])
    page.get_by_role("button", name="Download Eclogues").dblclick()
    page.get_by_role("link", name="Eclogues").click()
    expect(page.locator(".credit")).to_contain_text("Licence: CC BY-SA")
    jobs = bench.ask("GET", "jobs")["jobs"]
    assert [job["command"] for job in jobs if job["texts"] == ["vergil/eclogues"]].count(
        "library"
    ) == 1

    for file in (home / "library").glob("*/**/*.xml"):
        file.write_text("damaged")
    page.get_by_label("Passage").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".text-side")).to_contain_text("Download again")
    page.get_by_role("button", name="As read").click()
    page.locator(".analysis .primary").click()
    expect(page.locator(".analysis .complaint")).to_contain_text("This work's file is damaged.")
    press(page, "Download again")
    expect(lines(page).first).to_contain_text("Sicelides Musae")
    run(page)
    page.get_by_role("link", name="Results").click()
    expect(page.locator(".history")).to_contain_text("Eclogues")
    expect(page.locator(".history")).not_to_contain_text("Library")


class Busy(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(429)
        self.send_header("Retry-After", "600")
        self.end_headers()

    def log_message(self, *_):
        pass


def test_the_wait_for_a_busy_server_is_shown(page, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Busy) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        with served(tmp_path, "--mirror", f"http://127.0.0.1:{mirror.server_port}") as bench:
            visit(page, bench, "library", search="virgil bucolica")
            page.get_by_role("button", name="Download Eclogues").click()
            expect(page.locator(".working")).to_contain_text("Waiting 10 minutes for the server")
            press(page, "Cancel")
            expect(page.locator(".catalogue")).to_contain_text("Cancelled.")
        mirror.shutdown()


def test_an_answer_that_breaks_off_is_not_taken_for_whole(page, bench):
    page.route("**/api/library?*", lambda route: route.fulfill(body='{"works": ['))
    visit(page, bench, "library")
    expect(page.get_by_role("alert")).to_contain_text("Varro met a fault")
    page.unroute("**/api/library?*")
    press(page, "Try again")
    expect(page.get_by_label("Search the library")).to_be_visible()
