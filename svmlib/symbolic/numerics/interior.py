"""A primal-dual interior-point method for any derived dual. It estimates, and certifies nothing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from svmlib.arrays import Array

MAX_STEPS = 200
TO_BOUNDARY = 0.99
SHORTEST = 1e-20
RIDGE = 1e-14  # on a unit diagonal, so that repeated points and constraints do no harm


class Program(NamedTuple):
    """Minimise ½ zᵀPz + qᵀz + R(z), subject to Gz + h ≥ 0 and Az + c = 0."""

    P: Array
    q: Array
    G: sparse.csr_array
    h: Array
    A: sparse.csr_array
    c: Array
    # The gradient and the Hessian of R, if there is one.
    curved: tuple[Callable[[Array], Array], Callable[[Array], Array]] | None = None

    def gradient(self, z: Array) -> Array:
        return self.P @ z + self.q + (self.curved[0](z) if self.curved else 0)


class Point(NamedTuple):
    z: Array
    s: Array  # becomes Gz + h
    mu: Array  # the multipliers of the inequalities
    nu: Array  # and of the equalities

    def moved(self, step: "Point", length: float) -> "Point":
        return Point(*(now + length * change for now, change in zip(self, step, strict=True)))


def iterates(program: Program) -> Iterator[Point]:
    """Mehrotra's predictor and corrector, until no step can be taken."""
    point = _start(program)
    yield point
    for _ in range(MAX_STEPS if point.z.size else 0):
        products = point.s * point.mu
        newton = _Newton(program, point)
        step = newton.towards(-products)
        if products.size:
            trial = point.moved(step, min(1.0, _reach(point, step)))
            centring = (trial.s @ trial.mu / products.sum()) ** 3
            # Where R bends, the multipliers must not run ahead of z.
            target = max(centring, 0.1 if program.curved else 0.0) * products.mean()
            step = newton.towards(target - products - (0 if program.curved else step.s * step.mu))
        length = min(1.0, TO_BOUNDARY * _reach(point, step))
        while program.curved and length > SHORTEST and newton.overshoots(step, length):
            length /= 2
        point = point.moved(step, length)
        if not (length > SHORTEST and all(np.isfinite(part).all() for part in point)):
            return
        yield point


def _start(program: Program) -> Point:
    """Inside every bound, and inside the domain of R."""
    G, h = program.G, program.h
    low, high = np.full((2, len(program.q)), [[-np.inf], [np.inf]])
    rows = np.flatnonzero(np.diff(G.indptr) == 1)
    columns, slopes = G.indices[G.indptr[rows]], G.data[G.indptr[rows]]
    np.maximum.at(low, columns[slopes > 0], (-h[rows] / slopes)[slopes > 0])
    np.minimum.at(high, columns[slopes < 0], (-h[rows] / slopes)[slopes < 0])
    inset = np.minimum((high - low) / 2, 1 + np.minimum(np.abs(low), np.abs(high)))
    inset[np.isinf(inset)] = 0
    z = np.clip(0, low + inset, high - inset)
    if program.curved and not np.isfinite(program.gradient(z)).all():
        nearest = program._replace(P=np.eye(len(z)), q=-z, curved=None)
        inside = (p.z for p in iterates(nearest) if np.isfinite(program.gradient(p.z)).all())
        z = next(inside, z)
    s = G @ z + h
    s = np.where(s > 0, s, np.maximum(-s, np.median(s[s > 0]) if (s > 0).any() else 1.0))
    size = np.abs(program.gradient(z)).mean() * np.median(s) if len(s) else 0
    return Point(z, s, (size or 1.0) / s, np.zeros(len(program.c)))


def _reach(point: Point, step: Point) -> float:
    """How far the step can go before a slack or a multiplier is zero."""
    fastest = np.concatenate([-step.s / point.s, -step.mu / point.mu]).max(initial=0)
    return 1 / fastest if fastest else np.inf


class _Newton:
    """The linearised KKT conditions, factorised. Bounds only add to the diagonal."""

    def __init__(self, program: Program, point: Point) -> None:
        self.program, self.point = program, point
        G, size = program.G, len(point.z)
        self.is_bound = np.diff(G.indptr) <= 1
        self.weights = np.where(self.is_bound, point.mu / point.s, 0)
        self.gradient = program.gradient(point.z)
        rows = sparse.vstack([G[~self.is_bound], program.A]).toarray()
        give = np.concatenate([(point.s / point.mu)[~self.is_bound], np.zeros(len(program.c))])
        matrix = np.block([[program.P, -rows.T], [-rows, -np.diag(give)]])
        self.hessian = matrix[:size, :size]
        if program.curved:
            self.hessian += program.curved[1](point.z)
        self.hessian[np.diag_indices(size)] += G.power(2).T @ self.weights

        of_z = _inverse_root(self.hessian.diagonal())
        self.scale = np.concatenate([of_z, _inverse_root(rows**2 @ of_z**2 + give)])
        scaled = matrix * self.scale
        scaled *= self.scale[:, None]
        scaled[np.diag_indices(len(scaled))] += np.where(
            np.arange(len(scaled)) < size, RIDGE, -RIDGE
        )
        self.matrix, self.factors = matrix, lapack.dgetrf(scaled.T, overwrite_a=True)[:2]

    def towards(self, change: Array) -> Point:
        """The step that meets the constraints, and changes each product s μ by this much."""
        (_, _, G, h, A, c, _), (z, s, mu, nu) = self.program, self.point
        shortfall = s - G @ z - h
        aim = shortfall + change / mu
        pull = G.T @ (mu + self.weights * aim) + A.T @ nu - self.gradient
        wanted = np.concatenate([pull, -aim[~self.is_bound], A @ z + c])
        found = np.zeros(len(wanted))
        for _ in range(3):  # Refinement takes the ridge out again.
            residual = self.scale * (wanted - self.matrix @ found)
            found += self.scale * lapack.dgetrs(*self.factors, residual)[0]
        dz, general, dnu = np.split(found, [len(z), len(found) - len(nu)])
        dmu = self.weights * (aim - G @ dz)
        dmu[~self.is_bound] = general
        ds = np.where(self.is_bound, G @ dz - shortfall, (change - s * dmu) / mu)
        return Point(dz, ds, dmu, dnu)

    def overshoots(self, step: Point, length: float) -> bool:
        """Whether R is undefined there, or has bent much more than the step allowed for."""
        z = self.point.z
        bend = (self.program.gradient(z + length * step.z) - self.gradient) @ step.z
        noise = 1e-13 * np.abs(self.gradient) @ np.abs(step.z)
        allowed = step.z @ self.hessian @ step.z + RIDGE * self.hessian.diagonal() @ step.z**2
        return not bend <= 1.5 * allowed + noise


def _inverse_root(values: Array) -> Array:
    return np.where(values > 0, values, 1.0) ** -0.5
