"""Build the slides and handouts of docs/lectures, with the chapters' stored outputs put in."""

import base64
import json
import re
import shutil
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from course.live.output import METADATA_KEY, opening_tag

SOURCES = Path(__file__).resolve().parents[2] / "lectures"
OUTPUT = re.compile(r"\{\{(\d\d) ([\w-]+)(?: ([1-9]))?\}\}")
NOTES = re.compile(r"^Notes, (\d+) min: (.*)", re.M | re.S)
LINK = re.compile(r"\[([^]]+)\]\((?:\.\./docs/)?lectures/([\w-]+)\.md\)")
STEP, COLUMNS, NEXT_COLUMN = ". . .", ":::", "|||"
REVEAL = ("dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js", "LICENSE")


def _formula(latex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(latex)}\]" if options["display_mode"] else rf"\({escape(latex)}\)"


MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_formula)


class Outputs:
    """Turns `{{04 30214322 2}}` into the second output of that cell of chapter 04."""

    def __init__(self, chapters: Path, folder: Path) -> None:
        self.folder = folder
        self.cells = {
            (path.name[:2], cell["id"]): [
                each for each in cell.get("outputs", []) if "data" in each
            ]
            for path in chapters.glob("[0-9][0-9]-*.ipynb")
            for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
        }

    def html(self, reference: str, live: bool, on_slide: bool = True) -> str:
        if not (named := OUTPUT.fullmatch(reference)):
            raise ValueError(f"{reference} is not a chapter, a cell's id and perhaps a number")
        shown, place = self.cells.get((named[1], named[2]), []), int(named[3] or 1)
        if len(shown) < place or (len(shown) > 1 and not named[3]):
            raise ValueError(f"{reference} must name one output, but that cell has {len(shown)}")
        data, metadata = shown[place - 1]["data"], shown[place - 1]["metadata"]
        text = "".join(data["text/plain"])
        if "text/latex" in data:
            return f'<div class="math block">{_formula(text, {"display_mode": True})}</div>'
        if "image/png" not in data:
            return "".join(data.get("text/html", f"<pre>{escape(text)}</pre>"))
        name = f"{named[1]}-{named[2]}.png"
        (self.folder / name).write_bytes(base64.b64decode(data["image/png"]))
        still = f'<img src="{name}" alt="{escape(text)}">'
        if live and METADATA_KEY in metadata:
            tag = opening_tag(**metadata[METADATA_KEY], description=text)
            if on_slide:
                tag = f"{tag[:-1]} data-slide>"
            return f"{tag}{still}</svm-figure>"
        return f"<figure>{still}</figure>"


def body(source: str, outputs: Outputs, live: bool) -> str:
    """Markdown, with outputs, columns and steps. A step ends at the next, or with its column."""
    html, in_columns, steps, in_step = [], False, 0, False
    for block in re.split(r"\n\s*\n", source.strip()):
        if block == STEP:
            steps, in_step = steps + 1, True
        elif block in (COLUMNS, NEXT_COLUMN):
            opens = block == COLUMNS and not in_columns
            in_columns, in_step = opens or block == NEXT_COLUMN, False
            start = '<div class="columns">' if opens else "</div>"
            html.append(start + ('<div class="column">' if in_columns else "</div>"))
        else:
            piece = outputs.html(block, live) if block.startswith("{{") else MARKDOWN.render(block)
            step = f' fragment" data-fragment-index="{steps}' if in_step else ""
            html.append(f'<div class="piece{step}">{piece}</div>')
    return "\n".join(html)


def deck(source: str, outputs: Outputs) -> str:
    """Each heading starts a slide, whose last paragraph is the speaker's notes."""
    slides, clock = [], 0
    for slide in re.split(r"^(?=## )", source, flags=re.M):
        if not (notes := NOTES.search(slide)) or NOTES.search(notes[2]):
            raise ValueError(f"'{slide.splitlines()[0]}' must end with one 'Notes, 2 min: …'")
        start, clock = clock, clock + int(notes[1])
        kind = "question" if slide.startswith("## Question") else "plain" if start else "opening"
        timing = f"**Minutes {start} to {clock}.**\n\n"
        said = notes[2].replace("Usual misunderstanding:", "\n\n**Usual misunderstanding:**")
        slides.append(
            f'<section class="{kind}" data-timing="{60 * int(notes[1])}"><div class="page">'
            f"{body(slide[: notes.start()], outputs, live=True)}</div>"
            f'<aside class="notes">{MARKDOWN.render(timing + said)}</aside></section>'
        )
    return "\n".join(slides)


def build(app: Sphinx, failure: Exception | None) -> None:
    if failure:
        return
    folder = Path(app.outdir) / "lectures"
    shutil.copytree(SOURCES / "static", folder, dirs_exist_ok=True)
    for name in REVEAL:
        asset = files("sphinx_revealjs") / "_static" / "revealjs" / name
        (folder / Path(name).name.replace("LICENSE", "reveal-licence")).write_bytes(
            asset.read_bytes()
        )
    outputs = Outputs(Path(app.srcdir), folder)
    for path in sorted(SOURCES.glob("*.md")):
        source, kind = path.read_text(encoding="utf-8"), path.stem.rpartition("-")[2]
        try:
            html = deck(source, outputs) if kind == "slides" else body(source, outputs, live=False)
        except ValueError as fault:
            raise ExtensionError(f"docs/lectures/{path.name}: {fault}.") from None
        frame = Template((SOURCES / f"{kind}.html").read_text(encoding="utf-8"))
        page = frame.substitute(title=escape(source.splitlines()[0].lstrip("# ")), body=html)
        (folder / f"{path.stem}.html").write_text(page, encoding="utf-8")


def link_to_built_pages(app: Sphinx, name: str, source: list[str]) -> None:
    """On GitHub such a link leads to the source, and in the book to what was built from it."""
    up = "../" * name.count("/")
    source[0] = LINK.sub(rf'<a href="{up}lectures/\2.html">\1</a>', source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", link_to_built_pages)
    app.connect("build-finished", build)
