"""What students might write in place of the printed solutions."""

SUM = "s = total(alpha[n] * y[n] * x[n]); "
WISHES = "(y - X @ ((a * y) @ X))"
TRESPASS = "(t[n] - xi[n] - y[n] * (dot(w, x[n]) + b))"
SOFT = "my_lagrangian = dot(w, w) / 2 + C * total(xi[n]) - total(beta[n] * xi[n])"

OTHER_RIGHT_ANSWERS = [
    ("1.3", "mirror_image = (dot(w, w) * z - 2 * b * w - 2 * dot(z, w) * w) / dot(w, w)"),
    ("2.1", "new_w, new_b = np.array([0.333, -0.333]), -1.0"),
    ("2.3", "origin_program = lambda X, y: (2 * np.eye(len(X.T)), 0 * X[0], -(X.T * y).T, -y * y)"),
    ("3.2", "a = sympy.Symbol('alpha'); my_lagrangian = u1**2 + 2 * u2**2 - a * (u1 + u2 - 3)"),
    ("3.3", "my_dual, best_price = 6 - 0.375 * (alpha - 4) ** 2, sympy.Integer(4)"),
    ("4.1", "my_prices = [0.45, 0.5, 0.9, 0.05]"),
    (
        "4.3",
        "new_normal = total(y[m] * alpha[m] * x[m], m) + v\n"
        "new_dual = total(alpha[n] * (1 - y[n] * dot(v, x[n])))"
        " - 0.5 * total(total(alpha[n] * alpha[m] * y[n] * y[m] * dot(x[n], x[m]), m))",
    ),
    ("5.1", "changes_it = ['b']"),
    ("5.2", "shared_prices = [0.5, 0.2, 0.1, 0.2]"),
    ("8.2", "features = [x2**3, -1.732 * x1**2 * x2, x1**3, *[x1 * x2**2] * 3]"),
    ("8.4", "my_points, my_coefficients = [3, 10, 0.5], [2, -2, 0]"),
    ("9.1", "touching_d = -((r - s / 2) ** 2 - s**2 / 4) ** 0.5"),
    ("9.1", "touching_d = -sympy.sqrt(r) * sympy.sqrt(r - s)"),
]

WRONG_ANSWERS = [
    ("2.1", "new_w, new_b = (0.33, -0.33), -1", "If you rounded"),
    ("4.3", "new_normal = v - total(alpha[n] * y[n] * x[n])", "sign is flipped"),
    ("5.3", "offset_from = lambda a, X, y: (1 - X @ ((a * y) @ X))[a > 0][0]", "its label"),
    ("5.3", f"offset_from = lambda a, X, y: {WISHES}[a > 1e-12][0]", "no fixed threshold"),
    ("6.3", f"{SOFT} + alpha[n] * {TRESPASS}", "outside any sum"),
    ("9.2", "scaled_test_set = lambda X, Z: (Z - X.mean(0)) / (X - X.mean(0)).max(0)", "absolute"),
    ("9.3", "my_C, my_sigma = 1, 1", "test error"),
    (
        "10.2",
        "largest_disagreement = lambda c, g, lo, hi: abs(g[c < hi].max() - g[c > lo].min())",
        "Keep the sign",
    ),
    ("11.3", "my_model = make_pipeline(StandardScaler(), SVMClassifier(kernel='linear'))", "Gauss"),
    ("11.4", "machines, images_each = 324, 200", "each pair"),
    ("1.1", "how_far = 9", "a score is not a distance"),
    ("1.2", "signed_distances = lambda X, w, b: X @ w + b", "a score is not a distance"),
    ("1.2", "signed_distances = lambda X, w, b: X[:, 7]", "raised IndexError"),
    ("1.3", "mirror_image = z - (dot(w, z) + b) / dot(w, w) * w", "the foot"),
    ("2.1", "new_w, new_b = (3, -3), -3", "shorter"),
    ("2.2", "two_w, two_b = (3, 4), -19.5", "rescale"),
    (
        "2.3",
        "origin_program = lambda X, y: (np.eye(len(X.T)), 0 * X[0], (X.T * y).T, y * y)",
        "sign is flipped",
    ),
    ("3.1", "price_at_1, price_at_5 = 4, -4", "cannot be negative"),
    ("3.2", "my_lagrangian = u1**2 + 2 * u2**2 + alpha * (u1 + u2 - 3)", "sign is flipped"),
    ("3.3", "my_dual, best_price = u1**2 + alpha, 4", "α alone"),
    ("3.3", "my_dual, best_price = 3 * alpha - 3 * alpha**2 / 8, 6", "highest value"),
    ("4.1", "my_prices = (0.5, 0.5, 1, 0.1)", "must balance"),
    ("4.2", "dual_value = lambda a, X, y: a.sum() - np.sum(((a * y) @ X) ** 2)", "½ has been lost"),
    ("4.3", SUM + "new_normal, new_dual = v + s, total(alpha[n]) - dot(s, s) / 2", "term in v"),
    ("5.1", "changes_it = 'BC'", "C is on the margin"),
    ("5.2", "shared_prices = (0.5, 0, 0.5, 0)", "all four"),
    ("5.3", f"offset_from = lambda a, X, y: {WISHES}.mean()", "Only the support vectors"),
    ("5.3", f"offset_from = lambda a, X, y: {WISHES}[a > 1e-5][0]", "no fixed threshold"),
    ("6.1", "their_slacks, their_prices = (0, 0.6, 2.5), (0, 0, 5)", "so it is bound"),
    ("6.2", f"soft_offset = lambda a, X, y, C: {WISHES}[a > 0].mean()", "over all the support"),
    ("6.3", f"{SOFT} - total(alpha[n] * {TRESPASS})", "flipped on the margin term"),
    ("6.3", f"{SOFT} + total({TRESPASS})", "α has been lost"),
    ("7.1", "smallest_C = 2", "sum of the prices"),
    ("7.2", "new_C = 2 / 5", "shrinks by 25"),
    (
        "7.3",
        "hinge_gradient = lambda w, b, X, y, C: w - C * (y * (y * (X @ w + b) < 0)) @ X",
        "right but have y f < 1",
    ),
    ("7.4", "last_C = 1 / a**2", "Both points"),
    ("8.1", "gamma = 1 / 0.5**2", "½ has been lost"),
    ("8.2", "features = [x1**3, 3 * x1**2 * x2, 3 * x1 * x2**2, x2**3]", "square root"),
    (
        "8.3",
        "kernel_score = lambda z, X, y, a, b, s: a @ np.exp(-((X - z) ** 2).sum(1) / 2 / s**2) + b",
        "its own label",
    ),
    ("8.4", "my_points, my_coefficients = (1, 2), (1, 1)", "double sum is 7"),
    ("9.1", "touching_d = sympy.sqrt(r**2 - r * s)", "d is negative"),
    ("9.2", "scaled_test_set = lambda X, Z: (Z - Z.mean(0)) / abs(Z - Z.mean(0)).max(0)", "own"),
    ("9.3", "my_C, my_sigma = 10, 0.25", "overfits"),
    ("9.3", "my_C, my_sigma = 1, 30", "underfits"),
    ("10.1", "hard_step, soft_step = 0.5, 0.5", "Clip"),
    ("10.2", "largest_disagreement = lambda c, g, low, high: g.max() - g.min()", "one way only"),
    ("10.3", "alpha_3 = 0.5", "bound points contribute"),
    ("11.1", "accuracy, recall = 0.97, 15 / 20", "share of the alarms"),
    ("11.2", "balanced_weights = lambda y: [1 / sum(y == k) for k in y]", "add up to N."),
    ("11.3", "my_model = SVMClassifier()", "Scale"),
    ("11.4", "machines, images_each = 26 * 25, 200", "same machine"),
    (
        "12.1",
        SUM + "offset_dual, still_balanced = total(alpha[n]) - dot(s, s) / 2, True",
        "ordinary dual",
    ),
    ("12.2", "fewest = 22", "cannot add up"),
    (
        "12.3",
        "c = total(alpha[n] * x[n]); one_class_dual, sum_of_prices = -dot(c, c), 1",
        "½ has been lost",
    ),
]
