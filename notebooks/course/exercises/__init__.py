"""The checks behind the exercises. Reading them gives the answers away."""

from course.exercises import duality, geometry, kernels, practice, soft_margin
from course.exercises.marking import mark

__all__ = ["duality", "geometry", "kernels", "mark", "practice", "soft_margin"]
