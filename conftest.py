"""The environment of the tests, which every notebook's kernel inherits."""

import os

# Set before NumPy loads. With one thread BLAS adds in the order that gave the stored outputs.
os.environ.update(
    COURSE_NO_PROGRESS="1",
    MKL_NUM_THREADS="1",
    OMP_NUM_THREADS="1",
    OPENBLAS_NUM_THREADS="1",
    VECLIB_MAXIMUM_THREADS="1",
)
# Without it a kernel draws inline, as it does for a reader.
os.environ.pop("MPLBACKEND", None)

import matplotlib

# Builds the font cache now. A kernel that had to build it would say so in a cell's output.
import matplotlib.font_manager

matplotlib.use("agg")
