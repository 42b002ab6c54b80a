"""What students might hand to `mark` in chapter 14."""

SIGNS = "np.array(list(itertools.product([1, -1], repeat=len(X))))"
LENGTHS = f"np.linalg.norm({SIGNS} @ X, axis=1)"
PERCEPTRON = (
    "lambda K, y: [[np.add.at(a, n, {}) for n in list(range(len(y))) * {}] and {}"
    " for a in [np.zeros(len(y))]][0]"
)

RIGHT = {
    "14.1": ["5 + 1", "'6'"],
    "14.2": ["5**2 / 0.5**2, 50**2 / 5**2", "np.linalg.norm([3, 4]) ** 2 * 4, '100'"],
    "14.3": [
        f"lambda X: {LENGTHS}.mean() / len(X)",
        f"lambda X: np.mean([np.sqrt(s @ X @ X.T @ s) for s in {SIGNS}]) / X.shape[0]",
    ],
    "14.4": ["(2 / 0.1 / 0.1) ** 2", "4e4"],
    "14.5": ["'a'", "'only A'", "['A']"],
    "14.6": [PERCEPTRON.format("K[n] @ (a * y) * y[n] <= 0", 200, "a")],
}
WRONG = {
    "14.1": {
        "7": "constant",
        "5": "bias adds one",
        "3": "feature space",
        "4": "XOR",
        "2**6": "labellings",
    },
    "14.2": {
        "10, 10": "its square",
        "25, 25": "half of the width",
        "25 / 0.5, 500": "Square ρ",
        "7**2 * 4, 196": "sum of its entries",
        "100, 1": "both grow",
        "100, 10_000": "both grow",
    },
    "14.3": {
        f"lambda X: {LENGTHS}.mean()": "number of points",
        f"lambda X: {LENGTHS}.mean() / np.sqrt(len(X))": "not by √N",
        f"lambda X: {LENGTHS}.max() / len(X)": "Average over",
        f"lambda X: {LENGTHS}.sum() / len(X)": "their number",
        f"lambda X: ({LENGTHS} ** 2).mean() / len(X)": "not their squares",
        f"lambda X: np.sqrt(({LENGTHS} ** 2).mean()) / len(X)": "upper bound",
        "lambda X: np.linalg.norm(X, axis=1).sum() / len(X)": "signed points first",
        f"lambda X: {LENGTHS} / len(X)": "single number",
    },
    "14.4": {"200": "√N", "10_000": "factor of 2", "20_000": "outside the root", "4": "Λ = 1/ρ"},
    "14.5": {
        "'AB'": "beforehand",
        "'all'": "beforehand",
        "'AC'": "average over training sets",
        "'none'": "some set",
    },
    "14.6": {
        PERCEPTRON.format("K[n] @ (a * y) * y[n] <= 0", 1, "a"): "one round",
        PERCEPTRON.format("K[n] @ (a * y) * y[n] <= 0", 200, "a * y"): "counts",
        PERCEPTRON.format("K[n] @ (a * y) * y[n] < 0", 200, "a"): "<=",
        PERCEPTRON.format("K[n] @ a * y[n] <= 0", 200, "a"): "label times score",
    },
}
