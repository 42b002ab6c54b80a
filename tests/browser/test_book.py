"""The book, built as the manual says and read in a browser of a phone's width."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from execute import read
from playwright.sync_api import expect
from scratch_notebooks import ROOT

CHAPTERS = sorted(path.stem for path in ROOT.glob("notebooks/[0-9][0-9]-*.ipynb"))
PHONE = {"width": 390, "height": 800}
LAPTOP = {"width": 1280, "height": 800}

SURVEY = """async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    const all = (selector) => [...document.querySelectorAll(selector)];
    const folded = document.documentElement.scrollWidth;
    all("article details").forEach((details) => (details.open = true));
    const prose = document.querySelector("article").cloneNode(true);
    prose.querySelectorAll("pre, code, mjx-container").forEach((node) => node.remove());
    return {
        widths: [folded, document.documentElement.scrollWidth],
        prose: prose.textContent,
        // MathJax shows an unknown command in red, and does not call it an error.
        errors: all("mjx-merror, mjx-assistive-mml [mathcolor=red]").map((e) => e.textContent),
        formulas: all(".cell_output mjx-container").length,
        figures: all("article img").map((image) => image.naturalWidth ? image.alt : "not loaded"),
        links: all("a[href]").map((link) => link.href),
    };
}"""


class ClosedSite(SimpleHTTPRequestHandler):
    """The browser blocks this site's outside requests, and logs each as an error."""

    def end_headers(self):
        self.send_header("Content-Security-Policy", "default-src 'self' 'unsafe-inline' data:")
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "book"
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", "docs", "notebooks", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def site(book):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(ClosedSite, directory=book)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def tab(browser, site):
    """One tab for all the tests, so that MathJax and the theme come from its cache."""
    with browser.new_context(base_url=site, reduced_motion="reduce") as context:
        yield context.new_page()


@pytest.fixture
def page(tab):
    """Fails its test on a script error, a missing file or an outside request."""
    faults = []

    def thrown(error):
        faults.append(str(error))

    def logged(message):
        # Chromium asks every site for an icon.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            faults.append(f"{message.text} {message.location['url']}")

    tab.set_viewport_size(PHONE)
    tab.on("pageerror", thrown)
    tab.on("console", logged)
    yield tab
    tab.remove_listener("pageerror", thrown)
    tab.remove_listener("console", logged)
    assert faults == []


def stored(name, kind):
    """A chapter's outputs of one MIME type."""
    cells = read(ROOT / "notebooks" / f"{name}.ipynb").cells if name in CHAPTERS else []
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [output for output in outputs if kind in output.get("data", {})]


def leads_somewhere(book, link):
    address = urlsplit(link)
    target = book / unquote(address.path).lstrip("/")
    if not (target.is_file() and address.fragment):
        return target.is_file()
    return f'id="{unquote(address.fragment)}"' in target.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["index", *CHAPTERS])
def test_a_page_is_whole_and_fits_a_phone(page, book, site, name):
    page.goto(f"{name}.html")
    found = page.evaluate(SURVEY)

    assert found["errors"] == []
    unrendered = ("$", "\\", "```", "**")
    assert [
        line for line in found["prose"].splitlines() if any(m in line for m in unrendered)
    ] == []
    assert found["formulas"] == len(stored(name, "text/latex"))
    assert found["figures"] == [png.metadata["image/png"].alt for png in stored(name, "image/png")]
    internal = {link for link in found["links"] if link.startswith(site)}
    assert [link for link in internal if not leads_somewhere(book, link)] == []
    assert max(found["widths"]) <= PHONE["width"]


def test_the_build_leaves_nothing_beside_the_book(book):
    assert list(book.parent.iterdir()) == [book]


def test_a_phone_goes_from_the_menu_to_a_chapter_and_on_to_the_next(page):
    page.goto("index.html")
    page.locator("button.primary-toggle:visible").click()
    page.get_by_role("dialog").get_by_role("link", name="00 · Start here").click()
    page.locator("article p", has_text="Next:").get_by_role("link").last.click()
    expect(page.locator("article h1")).to_contain_text("01 · Hyperplanes")


def test_a_solution_and_the_imports_unfold(page):
    page.goto("01-hyperplanes.html")
    for label, inside in [("Solution", "mjx-container"), ("Show the imports", "pre")]:
        fold = page.locator(f"details:has(summary:has-text('{label}')):has({inside})").first
        content = fold.locator(inside).first
        content.wait_for(state="attached")
        expect(content).to_be_hidden()
        fold.locator("summary").click()
        expect(content).to_be_visible()


def test_a_figure_opens_at_full_size(page):
    page.goto("00-start-here.html")
    page.locator("article img").first.click()
    page.wait_for_url("**/_images/*.png")


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_one_search_box_finds_a_chapter(page, screen):
    page.set_viewport_size(screen)
    page.goto("index.html")
    # A strict locator: the click fails if two buttons are on show.
    page.locator(".search-button__button:visible").click()
    page.get_by_role("searchbox").fill("penguins")
    page.keyboard.press("Enter")
    page.locator("ul.search a[href^='11-real-data.html']").first.click()
    expect(page.locator("article h1")).to_contain_text("11 · Real data")
