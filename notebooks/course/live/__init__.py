"""Figures that can be moved in JupyterLab. With no kernel, each shows its starting picture."""

from course.live.dragging import points, stray
from course.live.sliding import hyperplane, moons, price, smo_steps

__all__ = ["hyperplane", "moons", "points", "price", "smo_steps", "stray"]
