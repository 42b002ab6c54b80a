"""Several classes: fitting, predicting and the model's size, beside LIBSVM and oneDAL."""

import pickle
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from sklearn.svm import SVC

from benchmarking.ordinary import CACHE_MB, Data, digits, text
from svmlib.estimator import SVMClassifier


class Task(NamedTuple):
    """`prepare` takes an untrained model, and returns what to time, or what gives some bytes."""

    name: str
    settings: dict[str, Any]
    prepare: Callable[[Any], Callable[[], Any]]
    in_bytes: bool = False


def models(settings: dict[str, Any]) -> dict[str, Any]:
    found = {
        "svmlib": SVMClassifier(C=10, **settings),
        "LIBSVM": SVC(C=10, cache_size=CACHE_MB, **settings),
    }
    if find_spec("sklearnex"):
        from sklearnex.svm import SVC as OneDal

        found["oneDAL"] = OneDal(C=10, cache_size=CACHE_MB, n_jobs=1, **settings)
    return found


def clouds(classes: int, each: int, seed: int = 1) -> Data:
    """Unit normal clouds in 16 dimensions, whose means are standard normal too."""
    y = np.arange(classes * each) % classes
    means = np.random.default_rng(0).normal(size=(classes, 16))
    return means[y] + np.random.default_rng(seed).normal(size=(len(y), 16)), y


def sparse_topics() -> Data:
    X, y = text(rows=2000)
    return X, (y > 0) + 2 * (np.arange(len(y)) // 2 % 5)


def fitting(data: Callable[[], Data], model: Any) -> Callable[[], Any]:
    return partial(model.fit, *data())


def predicting(rows: int, model: Any) -> Callable[[], Any]:
    X, y = digits()
    return partial(model.fit(X, y).predict, X[:rows])


def extra_memory(model: Any) -> Callable[[], int]:
    model.fit(*clouds(26, 200))
    new = clouds(26, 7693, seed=2)[0][:200_000]

    def peak() -> int:
        tracemalloc.start()
        try:
            model.predict(new)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    return peak


def pickled(data: Callable[[], Data], model: Any) -> Callable[[], int]:
    return lambda: len(pickle.dumps(model.fit(*data())))


def tasks() -> Iterator[Task]:
    pixels, wide, letters = {"gamma": 0.1}, {"gamma": 0.05}, partial(clouds, 26, 200)
    yield Task("Fit the ten digits", pixels, partial(fitting, digits))
    yield Task("Fit 26 classes of 200 points", wide, partial(fitting, letters))
    yield Task("Fit 100 classes of 100 points", wide, partial(fitting, partial(clouds, 100, 100)))
    yield Task("Predict all 1,797 digits", pixels, partial(predicting, 1797))
    yield Task("Predict one digit", pixels, partial(predicting, 1))
    yield Task("Memory to predict 200,000 rows of 26 classes", wide, extra_memory, True)
    yield Task("Pickle of the ten digits", pixels, partial(pickled, digits), True)
    yield Task("Pickle of 26 classes", wide, partial(pickled, letters), True)
    linear = {"kernel": "linear"}
    yield Task(
        "Pickle of ten classes of sparse text", linear, partial(pickled, sparse_topics), True
    )
