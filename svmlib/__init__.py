"""Support vector machines whose solutions are certified optimal, or refused.

`svmlib.estimator`, `svmlib.plotting` and `svmlib.symbolic` are imported separately, so that
solving needs neither scikit-learn, matplotlib nor sympy to load.
"""

from svmlib.certificate import Certificate
from svmlib.datasets import double_moon
from svmlib.errors import ConvergenceError, NotSeparableError
from svmlib.kernels import RBF, Linear, Polynomial
from svmlib.solution import Solution
from svmlib.solvers import solve

__all__ = [
    "RBF",
    "Certificate",
    "ConvergenceError",
    "Linear",
    "NotSeparableError",
    "Polynomial",
    "Solution",
    "double_moon",
    "solve",
]
