"""A matplotlib figure that redraws quickly inside a widget."""

import base64
import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import traitlets
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from course.display import DPI, add_legend, small_png
from svmlib.inputs import Array

# Told "press", "move" or "click", and the place in the data's coordinates.
Touch = Callable[[str, Array], None]


class Picture(anywidget.AnyWidget):
    """`paint` draws whatever moves on the axes, and returns a caption.

    Everything that is on the axes beforehand is rendered only once, which is what makes it quick.
    """

    _esm = Path(__file__).with_suffix(".js")
    frame = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    caption = traitlets.Unicode().tag(sync=True)
    touchable = traitlets.Bool().tag(sync=True)

    def __init__(
        self, axes: Sequence[Axes], paint: Callable[[], str], alt: str, touch: Touch | None = None
    ) -> None:
        super().__init__(alt=alt, touchable=touch is not None)
        self._axes, self._paint, self._touch = axes, paint, touch
        self._touched: Axes | None = None
        self._figure = plt.gcf()
        plt.close(self._figure)
        self._figure.set_dpi(DPI)
        self._canvas = FigureCanvasAgg(self._figure)
        for ax in axes:
            ax.set_title("Room for a headline", alpha=0, pad=10)
        self._still = {artist for ax in axes for artist in ax.get_children()}

        paint()
        add_legend(self._figure)
        self._erase()
        self._canvas.draw()
        self._figure.set_layout_engine("none")
        self._background = self._canvas.copy_from_bbox(self._figure.bbox)
        self.redraw()
        self.on_msg(self._on_pointer)

    def redraw(self, *_: Any) -> None:
        self._erase()
        caption = self._paint()
        self._canvas.restore_region(self._background)
        for artist in sorted(self._moving(), key=lambda artist: artist.get_zorder()):
            self._figure.draw_artist(artist)
        frame = io.BytesIO()
        # A PNG would take a fifth of the time of the whole redraw.
        self._image().save(frame, format="jpeg", quality=95, subsampling=0)
        with self.hold_sync():
            self.frame, self.caption = frame.getvalue(), caption

    def show(self, *controls: ipywidgets.Widget) -> None:
        """Display the widget, and in the same output a still picture for readers with no kernel."""
        for control in controls:
            control.observe(self.redraw, "value")
        box = ipywidgets.VBox([*controls, self])
        view = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
        bundle = {
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": base64.b64encode(small_png(self._image())).decode(),
            "text/plain": f"{self.alt} {self.caption}",
        }
        display(bundle, metadata={"image/png": {"alt": self.alt}}, raw=True)

    def _image(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")

    def _moving(self) -> list[Any]:
        return [a for ax in self._axes for a in ax.get_children() if a not in self._still]

    def _erase(self) -> None:
        for artist in self._moving():
            artist.remove()

    def _on_pointer(self, _widget: Any, event: dict[str, Any], _buffers: Any) -> None:
        try:
            pixel = self._figure.transFigure.transform(event["at"])
            if event["kind"] != "move":
                self._touched = next((ax for ax in self._axes if ax.bbox.contains(*pixel)), None)
            if self._touch and (ax := self._touched):
                place = ax.transData.inverted().transform(pixel)
                place = np.clip(place, *np.transpose([ax.get_xlim(), ax.get_ylim()]))
                # On a grid of tenths, a reader can put points exactly in line.
                self._touch(event["kind"], place.round(1))
                if event["kind"] != "press":
                    self.redraw()
        finally:
            self.send({"ready": True})


def slider(name: str, value: float, low: float, high: float, step: float) -> ipywidgets.FloatSlider:
    return ipywidgets.FloatSlider(
        value, min=low, max=high, step=step, description=name, readout_format=".1f"
    )


def log_slider(name: str, value: float, low: float, high: float) -> ipywidgets.FloatLogSlider:
    ends = {"min": np.log10(low), "max": np.log10(high)}
    return ipywidgets.FloatLogSlider(value, step=0.1, description=name, **ends)
