"""The live figures, in real JupyterLab with a real kernel."""

import io
import math

import numpy as np
import pytest
from execute import CHAPTERS, read
from lab import jupyterlab, run_all
from matplotlib.colors import to_rgb
from PIL import Image
from playwright.sync_api import expect
from scipy import ndimage

from course.data import four_points
from svmlib import solve
from svmlib.plotting import POSITIVE

LIVE = [path for path in sorted(CHAPTERS.glob("*.ipynb")) if '"live.' in path.read_text("utf-8")]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def lab(browser):
    with jupyterlab(browser) as running:
        yield running


def screen_positions(image):
    """From data to screen coordinates, found by looking for the blue points (2, 0) and (3, 0)."""
    pixels = np.asarray(Image.open(io.BytesIO(image.screenshot())).convert("RGB")) / 255
    blue = np.abs(pixels - to_rgb(POSITIVE)).max(axis=2) < 0.05
    blobs, count = ndimage.label(blue)
    centres = np.array(ndimage.center_of_mass(blue, blobs, range(1, count + 1)))
    (top, two), (_, three) = sorted(centres[:2].tolist(), key=lambda centre: centre[1])
    box, unit = image.bounding_box(), three - two
    return lambda x1, x2: (box["x"] + two + (x1 - 2) * unit, box["y"] + top - x2 * unit)


def test_points_can_be_dragged_added_and_relabelled(lab):
    X, labels = four_points()
    with lab.chapter("05") as page:
        figure = run_all(page)
        at, caption = screen_positions(figure.locator("img")), figure.get_by_role("status")

        def expect_the_width_of(X, labels):
            width = solve(X, labels, math.inf).margin_width
            expect(caption).to_contain_text(f"{len(X)} points: width {width:.3f}")

        page.mouse.move(*at(3, 0))
        page.mouse.down()
        page.mouse.move(*at(2.5, 1.5), steps=20)
        page.mouse.up()
        moved = np.vstack([X[:3], [2.5, 1.5]])
        expect_the_width_of(moved, labels)

        page.mouse.click(*at(1, 1))
        expect(caption).to_contain_text("5 points: not separable")
        page.mouse.click(*at(1, 1))
        expect_the_width_of(np.vstack([moved, [1, 1]]), np.r_[labels, -1])

        figure.get_by_role("button", name="Start again").click()
        expect_the_width_of(X, labels)


def test_a_slider_changes_the_moons(lab):
    [copy] = lab.folder.glob("09-*.ipynb")
    copy.write_text(copy.read_text("utf-8").replace("n_seeds = 30", "n_seeds = 1"), "utf-8")
    with lab.chapter("09") as page:
        figure = run_all(page)
        image, caption = figure.locator("img"), figure.get_by_role("status")
        expect(caption).to_contain_text("d = -7,")
        before, errors = image.screenshot(), caption.inner_text().split(":")[1]

        figure.get_by_role("slider").first.press("ArrowLeft")
        expect(caption).to_contain_text("d = -7.5,")
        assert caption.inner_text().split(":")[1] != errors
        assert image.screenshot() != before


def test_seven_chapters_are_live():
    assert [path.name[:2] for path in LIVE] == ["01", "02", "03", "05", "07", "09", "10"]


@pytest.mark.parametrize("path", LIVE, ids=lambda path: path.stem)
def test_a_freshly_opened_chapter_shows_every_picture(lab, path):
    outputs = [output for cell in read(path).cells for output in cell.get("outputs", [])]
    stored = sum("image/png" in output.get("data", {}) for output in outputs)
    (lab.folder / path.name).write_bytes(path.read_bytes())
    with lab.chapter(path.name[:2]) as page:
        expect(page.locator(".jp-RenderedImage img")).to_have_count(stored)
        expect(page.locator(".jp-Notebook .jupyter-widgets")).to_have_count(0)
        expect(page.locator("mjx-container").first).to_be_attached()
        expect(page.locator("mjx-merror")).to_have_count(0)
