import dataclasses
import math

import numpy as np
import pytest

from svmlib import Certificate, Linear
from svmlib.certificate import audit
from svmlib.problem import Problem
from svmlib.score import ExplicitScore, KernelScore
from svmlib.spaces import ExplicitSpace, KernelSpace

X, y = np.array([[0.0], [2.0], [5.0]]), np.array([-1.0, 1.0, 1.0])


def certify(alpha=(0.5, 0.5, 0), w=1.0, b=-1.0, C=1.0):
    """The defaults are the optimum."""
    space = ExplicitSpace(Linear(), np.zeros(1))
    score = ExplicitScore(space, np.array([w]), b)
    return audit(Problem(X, y, np.full(3, C), space), np.array(alpha), score).certificate


@pytest.mark.parametrize("C", [1.0, math.inf])
def test_accepts_the_optimum(C):
    assert certify(C=C) == Certificate(0.5, 0.5, 0, 0, 0, 0)
    assert certify(C=C).holds


@pytest.mark.parametrize(
    ("fault", "measure", "expected"),
    [
        ({"w": 2.0}, "gap", 3 / 4),
        ({"w": 2.0}, "stationarity", 1),
        ({"w": 2.0}, "complementarity", 2),
        ({"b": -0.75}, "primal", 3 / 4),
        ({"b": -0.75, "C": math.inf}, "feasibility", 1 / 4),
        ({"b": -0.75, "C": math.inf}, "primal", 8 / 9),
        ({"b": 0.0, "C": math.inf}, "primal", math.inf),
        ({"alpha": (0.25, 0.25, 0)}, "dual", 3 / 8),
        ({"alpha": (0.3, 0.5, 0)}, "balance", 1 / 4),
        ({"alpha": (0.5, 0.6, -0.1)}, "feasibility", 0.1),
        ({"C": 0.25}, "feasibility", 1 / 4),
    ],
)
def test_measures_each_fault(fault, measure, expected):
    with np.errstate(invalid="ignore"):
        certificate = certify(**fault)
    assert getattr(certificate, measure) == pytest.approx(expected)
    assert not certificate.holds


@pytest.mark.parametrize("value", [1e-5, math.nan])
@pytest.mark.parametrize("field", [field.name for field in dataclasses.fields(Certificate)])
def test_any_one_field_can_fail_it(field, value):
    assert not dataclasses.replace(certify(), **{field: value}).holds


@pytest.mark.parametrize(("primal", "holds"), [(1 + 9e-9, True), (1 + 2e-8, False)])
def test_the_gap_limit(primal, holds):
    assert Certificate(primal, 1, 0, 0, 0, 0).holds == holds


@pytest.mark.parametrize(
    ("alpha", "coef", "holds"), [(0.5, 0.5, True), (0.4, 0.4, False), (0.4, 0.5, False)]
)
def test_kernel_form(alpha, coef, holds):
    space = KernelSpace(Linear(), np.zeros(1))
    score = KernelScore(space, X[:2], coef * y[:2], -1.0)
    report = audit(Problem(X, y, np.ones(3), space), np.array([alpha, alpha, 0]), score)
    assert report.conclusive == holds
