"""The steps in NumPy and compiled, and what compiling them must not break."""

import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmlib
from svmlib import RBF, double_moon, solve
from svmlib.solvers import pair_steps as steps

X, y = double_moon(60, -6, seed=0)
K = RBF(0.2)(X, X)
FIT = "import svmlib as s; print(s.solve(*s.double_moon(60, -6, seed=0), 1, s.RBF(0.2)).b)"


def stepped(C, goal, nanoseconds):
    box = np.minimum(0, C * y), np.maximum(0, C * y)
    return steps.pair_steps(K, y * 1.0, np.zeros(60), *box, goal, nanoseconds)


@pytest.mark.parametrize("C", [math.inf, 0.01, 10])
@pytest.mark.parametrize("run", [steps._in_numpy, steps._in_loops, None])
def test_pair_steps_converge_by_themselves(C, run, monkeypatch):
    expected = solve(X, y, C * 1.0, RBF(0.2), "dual").coef
    if run:  # otherwise as installed, which is usually compiled
        monkeypatch.setattr(steps, "stepper", lambda itemsize: steps.Stepper(run, 1, 0))
    coef, reached = stepped(C * 1.0, goal=1e-12, nanoseconds=1e9)
    assert reached
    assert_allclose(coef, expected, atol=1e-8 * expected.max())


def test_each_call_is_short_so_that_ctrl_c_is_heard(monkeypatch):
    batches = []
    counter = steps.Stepper(lambda *state: batches.append(state[-1]), overhead=1, per_point=0)
    monkeypatch.setattr(steps, "stepper", lambda itemsize: counter)
    assert not stepped(1.0, goal=0, nanoseconds=1e9)[1]
    assert sum(batches) > 1e9 and max(batches) * len(y) <= 1e8


@pytest.mark.slow
def test_without_numba():
    code = "import sys; sys.modules['numba'] = None; " + FIT
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert float(printed) == pytest.approx(solve(X, y, 1, RBF(0.2)).b)


@pytest.mark.slow
@pytest.mark.parametrize("writable", [True, False])
def test_workers_that_start_with_nothing_compiled(writable, tmp_path):
    package = tmp_path / "svmlib"
    shutil.copytree(Path(svmlib.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    environment = {name: value for name, value in os.environ.items() if "NUMBA_CACHE" not in name}
    if not writable:
        # A file in a folder's place stops even root, whom permissions do not.
        blocker = package / "solvers" / "__pycache__"
        blocker.touch()
        environment |= {"HOME": str(blocker), "XDG_CACHE_HOME": str(blocker)}
    options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE}
    workers = [subprocess.Popen([sys.executable, "-c", FIT], **options) for _ in range(2)]
    answers = [float(worker.communicate()[0]) for worker in workers]
    assert answers == pytest.approx([solve(X, y, 1, RBF(0.2)).b] * 2)


@pytest.mark.slow
def test_a_damaged_cache_is_replaced(tmp_path):
    code = FIT + "; assert s.solvers.pair_steps.stepper().run.signatures"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "SVMLIB_NO_NUMBA": ""}
    first = subprocess.check_output([sys.executable, "-c", code], env=environment)
    [index] = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == first
    assert index.stat().st_size


INTERRUPTED = """
import sys

class CtrlC:
    def find_spec(self, name, *_):
        if name == "numba.core.decorators":
            sys.meta_path.remove(self)
            raise KeyboardInterrupt

sys.meta_path.insert(0, CtrlC())
try:
    {0}
except KeyboardInterrupt:
    {0}
else:
    sys.exit("not interrupted")
"""


@pytest.mark.slow
def test_a_fit_succeeds_after_ctrl_c_during_the_import_of_numba():
    command = [sys.executable, "-c", INTERRUPTED.format(FIT)]
    printed = subprocess.check_output(command, env=os.environ | {"SVMLIB_NO_NUMBA": ""})
    assert float(printed) == pytest.approx(solve(X, y, 1, RBF(0.2)).b)
