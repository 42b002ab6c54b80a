"""Time each live figure in JupyterLab, from a reader's action until the new picture has loaded."""

import shutil
import statistics

from lab import jupyterlab, run_all
from playwright.sync_api import Locator, Page, sync_playwright

DRAGGED, SLID = ["02", "05", "07"], ["01", "03", "07", "09", "10"]
MOVES = 12
STOPWATCH = """image => {
    for (const kind of ["pointermove", "keydown"])
        document.addEventListener(kind, () => window.began = performance.now(), true);
    window.wait = () => window.took = new Promise(
        resolve => image.onload = () => resolve((performance.now() - window.began) / 1000)
    );
    wait();
}"""


def drag(page: Page, figure: Locator) -> list[float]:
    """Add a point near the right edge of the first panel, and drag it upwards."""
    box = figure.locator("img").bounding_box()
    assert box
    x = box["x"] + box["width"] * (0.45 if box["width"] > 800 else 0.8)
    y = box["y"] + box["height"] * 0.65
    page.mouse.click(x, y)
    _elapsed(page)
    page.mouse.down()
    times = []
    for move in range(1, MOVES + 1):
        page.mouse.move(x, y - 14 * move)
        times.append(_elapsed(page))
    page.mouse.up()
    return times


def slide(page: Page, figure: Locator) -> list[float]:
    """Move every slider a few notches up, and back."""
    times = []
    for handle in figure.get_by_role("slider").all():
        for key in ["ArrowRight"] * (MOVES // 2) + ["ArrowLeft"] * (MOVES // 2):
            handle.press(key)
            times.append(_elapsed(page))
    return times


def _elapsed(page: Page) -> float:
    # Polling would compete with the kernel for the processor.
    return float(page.evaluate("async () => { const time = await took; wait(); return time }"))


def main() -> None:
    print("| Chapter | Action | Median | Slowest |\n|---|---|---:|---:|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with jupyterlab(browser) as lab:
            for number in sorted({*DRAGGED, *SLID}):
                with lab.chapter(number) as page:
                    figure = run_all(page)
                    figure.locator("img").evaluate(STOPWATCH)
                    for action in [slide] * (number in SLID) + [drag] * (number in DRAGGED):
                        times = action(page, figure)
                        figures = f"{statistics.median(times):.3f} s | {max(times):.3f} s"
                        print(f"| {number} | {action.__name__} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
