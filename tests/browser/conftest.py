"""Tests in a real browser. On a machine that has none they are left out, and the run says so."""

import os
import shutil
from importlib.util import find_spec

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
NEEDS = {
    "Chromium": CHROMIUM,
    "the browser group": find_spec("playwright"),
    "the book group": find_spec("myst_nb"),
}
MISSING = ", ".join(name for name, found in NEEDS.items() if not found)

if MISSING and "COURSE_REQUIRE_BROWSER" in os.environ:
    raise pytest.UsageError(f"The browser tests need {MISSING}.")
collect_ignore_glob = ["test_*.py"] if MISSING else []


def pytest_terminal_summary(terminalreporter):
    if MISSING:
        terminalreporter.write_line(f"Left out the browser tests, which need {MISSING}.")


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)
