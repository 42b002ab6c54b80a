"""What students might hand to `mark` in chapter 15."""

STEP = "lambda w, x, y, lam, t:"
SHRUNK = "(1 - 1 / t) * w"
OTHER = "1 / (1 + np.exp(y * w @ x))"

RIGHT = {
    "15.1": ["-1, -1.39, -0.6", "np.sign(-0.6), sympy.log(sympy.Rational(1, 4)), '-3/5'"],
    "15.2": [
        "0.5 * (sympy.log(p) - sympy.log(1 - p))",
        "sympy.log(sympy.sqrt(-p / (p - 1)))",
        "-sympy.log(1 / sympy.Symbol('p') - 1) / 2",
        "[sympy.atanh(2 * p - 1)]",
    ],
    "15.3": ["1 / 5", "'1/5'", "sympy.solve(1 - 5 * sympy.Symbol('p'))"],
    "15.4": [
        f"{STEP} w - (lam * w - y * x * {OTHER}) / (lam * t)",
        f"{STEP} list({SHRUNK} + (1 - np.tanh(y * np.dot(w, x) / 2)) * y * x / (2 * lam * t))",
    ],
    "15.5": ["0.82, 0.25", "0.8176, '1/4'", "1 / (1 + sympy.exp(-1.5)), 0.5 / 2"],
}
WRONG = {
    "15.1": {
        "-0.6, -1.39, -0.6": "only its sign",
        "1, 1.39, 0.6": "should be negative",
        "0.4, -1.39, -0.6": "lowest expected loss",
        "-1, 0.25, -0.6": "the odds",
        "-1, np.log(0.2), -0.6": "That is log p",
        "-1, -0.602, -0.6": "base 10",
        "-1, -1.39, 0.2": "labels 0 and 1",
        "-1, -1.39, (0.2 * 1.6**2 + 0.8 * 0.4**2) / 2": "lowest expected loss",
    },
    "15.2": {
        "sympy.log(p / (1 - p))": "logistic loss's answer",
        "sympy.log((1 - p) / p) / 2": "sign is flipped",
        "sympy.sqrt(p / (1 - p))": "Take its logarithm",
        "p / (1 - p)": "exp(2f)",
        "2 * sympy.sqrt(p * (1 - p))": "lowest expected loss",
        "p * sympy.exp(-sympy.Symbol('f'))": "only p",
        "sympy.log(p / sympy.Symbol('q')) / 2": "in place of q",
        "sympy.log(p / (p - 1)) / 2": "derivative zero",
        "sympy.Function('log_odds')(p)": "no value",
    },
    "15.3": {
        "0.5": "without weights",
        "4 / 5": "positive points",
        "1 / 4": "the odds",
        "1 / 8": "not with ½",
        "20": "percentage",
    },
    "15.4": {
        f"{STEP} {SHRUNK} + (y * w @ x < 1) * y * x / (lam * t)": "hinge's step",
        f"{STEP} {SHRUNK} + y * x / (1 + np.exp(-y * w @ x)) / (lam * t)": "own label",
        f"{STEP} {SHRUNK} + (y * w @ x < 1) * {OTHER} * y * x / (lam * t)": "Drop the test",
        f"{STEP} {SHRUNK} + {OTHER} * y * x / lam * t": "in brackets",
        f"{STEP} {SHRUNK} + y * x / (1 + np.exp(y * w * x)) / (lam * t)": "dot product",
        f"{STEP} {SHRUNK} - {OTHER} * y * x / (lam * t)": "uphill",
        f"{STEP} {SHRUNK} + np.log(1 + np.exp(-y * w @ x)) * y * x / (lam * t)": "its slope",
        f"{STEP} w + {OTHER} * y * x / (lam * t)": "also shrinks",
        f"{STEP} {SHRUNK} + {OTHER} * y * x / t": "μ is missing",
        f"{STEP} {SHRUNK} + y * x / (1 + np.exp(w @ x)) / (lam * t)": "not on f alone",
        f"{STEP} {SHRUNK} + {OTHER} * x / (lam * t)": "label is missing",
        f"{STEP} {SHRUNK} + y * x / (1 + np.exp(y * {SHRUNK} @ x)) / (lam * t)": "the old w",
        f"{STEP} -(lam * w - y * x * {OTHER}) / (lam * t)": "the change in w",
    },
    "15.5": {
        "0.18, 0.25": "negative class",
        "0.88, 0.25": "B is missing",
        "0.731, 0.25": "score itself",
        "82, 0.25": "percentage",
        "0.82, 0": "own decision boundary",
        "0.82, -0.25": "sign is flipped",
    },
}
