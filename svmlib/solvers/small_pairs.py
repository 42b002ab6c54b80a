"""A method for small pairs of classes, which cost less to solve than `solve` costs to set up.

Pair steps on rough kernel values find the free points, and exact values give their α.
"""

from functools import lru_cache

import numpy as np
from scipy.linalg import lapack

from svmlib.arrays import Array, Indices, Points
from svmlib.solvers.kernel_matrix import MAX_HELD, REUSED_NOISE
from svmlib.solvers.pair_steps import pair_steps, stepper
from svmlib.solvers.smo import TYPICAL_ALPHA
from svmlib.spaces import Space

# The spread of the gradients to step to, and the nanoseconds allowed for each point. A smaller
# spread more surely shows which points are free, but in NumPy the steps cost more than a miss.
COMPILED = 1e-5, 5e3
IN_NUMPY = 3e-4, 1e4
ROUGH = 1e-4  # the error in a gradient that the steps can bear
RIDGE = 1e-11  # so that repeated points can be factorised


class SmallPairs:
    def __init__(self, space: Space, X: Points, members: list[Indices], upper: Array) -> None:
        self.members = members
        self.upper = upper
        self.exact = space.blocks(X, X, REUSED_NOISE)
        K = space.blocks(X, X, ROUGH / min(upper.max(), TYPICAL_ALPHA))
        self.goal, self.time = COMPILED if stepper(K.dtype.itemsize).compiled else IN_NUMPY
        self.goal *= min(1.0, upper.max())  # A small C makes every score small.
        self.rough = rough = [K.part(rows, rows) for rows in members]
        # The values within a class serve all its pairs. Those between two classes serve only one.
        largest = max(map(len, members))
        held = lru_cache((MAX_HELD // largest) ** 2)
        self.within = held(lambda i: rough[i].gram(rough[i].left, rough[i].right))
        self.memory = np.empty((2 * largest) ** 2, K.dtype)

    def estimate(self, i: int, j: int) -> tuple[Indices, Array]:
        """The pair's rows and their coefficients, which are all 0 if the steps run out."""
        rows = np.concatenate([self.members[i], self.members[j]])
        signs = np.ones(len(rows))
        signs[: len(self.members[i])] = -1
        ends = signs * self.upper[rows]
        zero = np.zeros(len(rows))
        box = np.minimum(zero, ends), np.maximum(zero, ends)
        K = self._matrix(i, j)
        coef, reached = pair_steps(K, signs, zero, *box, self.goal, self.time * len(rows))
        return rows, coef if reached else zero

    def finish(self, rows: Indices, coef: Array) -> None:
        """Move the free coefficients, in place, so that their points lie exactly on the margin."""
        support = coef.nonzero()[0]
        is_free = np.abs(coef[support]) < self.upper[rows[support]]
        if not len(free := support[is_free]):
            return
        K = self.exact.gram(self.exact.left[rows[free]], self.exact.right[rows[support]])
        right = np.ones((2, len(free)))
        right[0] = np.sign(coef[free]) - K @ coef[support]
        K = K if len(free) == len(support) else K[:, is_free]
        K += K[0, 0] or 1.0  # changes only b, and makes K definite if the points are independent
        K.flat[:: len(K) + 1] *= 1 + RIDGE
        step, per_bias = lapack.dposv(K.T, right.T, lower=True, overwrite_a=True)[1].T
        coef[free] += step - per_bias * ((step.sum() + coef.sum()) / per_bias.sum())

    def _matrix(self, i: int, j: int) -> Array:
        between = self.rough[i].gram(self.rough[i].left, self.rough[j].right)
        first = len(between)
        size = sum(between.shape)
        whole = self.memory[: size**2].reshape(size, size)
        whole[:first, :first] = self.within(i)
        whole[:first, first:] = between
        whole[first:, :first] = between.T
        whole[first:, first:] = self.within(j)
        return whole
