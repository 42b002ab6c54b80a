"""Sphinx's settings for the book, which is made from the notebooks' stored outputs."""

import ast
import json
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

project = html_title = "Support vector machines, step by step"
extensions = ["myst_nb", "sphinx-mathjax-offline"]
# A reader's own notebooks and JupyterLab's checkpoints are not chapters.
include_patterns = ["index.md", "[0-9][0-9]-*.ipynb"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]

html_theme = "sphinx_book_theme"
html_theme_options = {
    # The sidebar has a search box already.
    "navbar_persistent": [],
    # Every chapter ends with its own links to its neighbours.
    "show_prev_next": False,
    # On a phone it covers the text.
    "back_to_top_button": False,
    "footer_content_items": [],
    "use_download_button": False,
    "use_fullscreen_button": False,
}
# With no default the theme logs an error, then follows the system anyway.
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_css_files = ["book.css"]
html_copy_source = False
html_use_index = False


def only_imports(code: str) -> bool:
    try:
        statements = ast.parse(code).body
    except SyntaxError:  # IPython's magics are not Python
        return False
    return all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in statements)


def fold_imports(app: Sphinx, name: str, source: list[str]) -> None:
    """Fold the cells that only import, in the book's copy of a chapter."""
    if Path(app.env.doc2path(name)).suffix != ".ipynb":
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and only_imports("".join(cell["source"])):
            cell["metadata"].setdefault("tags", []).append("hide-input")
            cell["metadata"].setdefault("mystnb", {}).update(
                code_prompt_show="Show the imports", code_prompt_hide="Hide the imports"
            )
    source[0] = json.dumps(notebook)


def link_figures_to_full_size(app: Sphinx, page: nodes.document) -> None:
    """Sphinx links any image that has a scale to its file, which a phone can then zoom."""
    for image in page.findall(nodes.image):
        image["scale"] = 100


def keep_scratch_files_in_the_build(app: Sphinx) -> None:
    """MyST-NB would unpack the outputs beside the book, in the root of the checkout."""
    env: Any = app.env  # MyST-NB keeps its settings in an attribute that Sphinx does not declare
    env.mystnb_config = env.mystnb_config.copy(output_folder=str(app.doctreedir / "outputs"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", fold_imports)
    app.connect("doctree-read", link_figures_to_full_size)
    app.connect("builder-inited", keep_scratch_files_in_the_build, priority=600)
