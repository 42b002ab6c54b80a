"""An interior-point method for written-out features, at O(N D²) a step, as in chapter 10.

With z = (w, b), A's rows y_n (φ(x_n), 1) and H = diag(1, …, 1, 0), it solves the KKT conditions

    H z = Aᵀα,    A z − 1 + ξ = room,    α + β = upper,    α · room = μ,    β · ξ = μ

by Newton's method, while μ falls to 0 and α, β, room and ξ stay positive. The four of them can be
eliminated point by point, which leaves D + 1 equations. A hard margin has no β or ξ.
"""

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from svmlib.inputs import Array
from svmlib.problem import Problem
from svmlib.solvers.primal import scaled_program

STEPS = 150
GAP = 1e-11


def estimate(problem: Problem) -> Array:
    A, curvature, unit = scaled_program(problem)
    A, upper = np.asfortranarray(A), problem.upper / unit
    # Row 0 holds α and room; row 1, for a soft margin, β and ξ.
    prices = np.ones((1, len(A))) if problem.hard else np.tile(upper / 2, (2, 1))
    spares, z = np.ones_like(prices), np.zeros(A.shape[1])

    for _ in range(STEPS):
        gap = np.vdot(prices, spares)
        if not gap > GAP * prices[0].sum():
            break
        try:
            newton = _Newton(A, curvature, z, prices, spares)
        except LinAlgError:
            break
        # Mehrotra's rule: aim at μ = 0, see how far that gets, and choose μ accordingly.
        _, price_step, spare_step, length = newton.step(0.0)
        second_order = price_step * spare_step
        left = 1 - length + length**2 * second_order.sum() / gap
        z_step, price_step, spare_step, length = newton.step(
            left**2 * gap / prices.size - length * second_order
        )
        if not (length > 0 and np.isfinite(z_step).all()):
            break
        z += 0.99 * length * z_step
        prices += 0.99 * length * price_step
        spares += 0.99 * length * spare_step

    # Of each price and its spare, one is on its way to zero: the one that is relatively smaller.
    typical = np.minimum(upper, prices[0].max())
    vanishing = prices < typical * spares
    alpha = np.where(vanishing[0], 0, prices[0] * unit)
    return alpha if problem.hard else np.where(vanishing[1], problem.upper, alpha)


class _Newton:
    """The Newton system at one iterate, factorised once and solved for several targets."""

    def __init__(self, A: Array, curvature: Array, z: Array, prices: Array, spares: Array) -> None:
        self.A, self.prices, self.spares = A, prices, spares
        self.signs = np.array([[1.0], [-1.0]])[: len(prices)]  # β falls when α rises
        self.ratios = spares / prices
        self.stiffness = 1 / self.ratios.sum(axis=0)
        self.shortfall, self.imbalance = 1 - A @ z, prices[0] @ A - curvature * z
        weighted = A * np.sqrt(self.stiffness)[:, None]
        system = weighted.T @ weighted + np.diag(curvature)
        self.factor = cho_factor(system, check_finite=False)

    def step(self, target: Array | float) -> tuple[Array, Array, Array, float]:
        """The changes that aim at price · spare = target, and the longest part that is safe."""
        wanted = target / self.prices
        pull = self.shortfall + self.signs[:, 0] @ wanted
        right = self.imbalance + (self.stiffness * pull) @ self.A
        z_step = cho_solve(self.factor, right, check_finite=False)
        price_step = self.signs * (self.stiffness * (pull - self.A @ z_step))
        spare_step = wanted - self.spares - self.ratios * price_step
        fastest = -min((price_step / self.prices).min(), (spare_step / self.spares).min())
        return z_step, price_step, spare_step, 1 / max(1.0, fastest)
