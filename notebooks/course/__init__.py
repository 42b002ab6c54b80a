"""What only the chapters need: their data sets, their figures and their way of showing things."""

from course.display import equation, progress, show, table
from svmlib.plotting import use_style

__all__ = ["equation", "progress", "show", "table"]

use_style()
