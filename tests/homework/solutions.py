"""Right solutions in several styles, and wrong ones that are a right one with a line changed."""

from textwrap import dedent

VECTORS = {
    "perceptron": """
        def predict(W, x):
            return np.argmax(W @ x)

        def update(W, x, y):
            answer = predict(W, x)
            if answer != y:
                W[y] += x
                W[answer] -= x
            return W
    """,
    "softmax": """
        def softmax(A):
            E = np.exp(A - A.max(axis=1, keepdims=True))
            return E / E.sum(axis=1, keepdims=True)

        def loss(W, X, y):
            return -np.log(softmax(X @ W.T)[np.arange(len(y)), y]).mean()

        def gradient(W, X, y):
            errors = softmax(X @ W.T) - np.eye(len(W))[y]
            return errors.T @ X / len(X)
    """,
    "mlp": """
        def forward(W1, b1, W2, b2, X):
            A = np.maximum(X @ W1.T + b1, 0) @ W2.T + b2
            E = np.exp(A - A.max(axis=1, keepdims=True))
            return E / E.sum(axis=1, keepdims=True)

        def gradients(W1, b1, W2, b2, X, y):
            Z = X @ W1.T + b1
            H = Z.clip(0)
            dA = (forward(W1, b1, W2, b2, X) - np.eye(len(W2))[y]) / len(X)
            dZ = dA @ W2 * (Z > 0)
            return dZ.T @ X, dZ.sum(0), dA.T @ H, dA.sum(0)
    """,
    "knn": """
        def distances(X, x, p):
            gaps = np.abs(X.astype(float) - x)
            if p == np.inf:
                return gaps.max(axis=1)
            return (gaps**p).sum(axis=1) ** (1 / p)

        def vote(distances, labels, k, weights):
            nearest = np.argsort(distances, kind="stable")[:k]
            d = distances[nearest]
            w = np.ones(k)
            if weights == "inverse":
                w = 1.0 * (d == 0) if d.min() == 0 else 1 / d
            if weights == "softmax":
                w = np.exp(d.min() - d)
            return np.bincount(labels[nearest], w, 10) / w.sum()
    """,
    "metrics": """
        def confusion(y, answers):
            C = np.zeros((10, 10), int)
            np.add.at(C, (y, answers), 1)
            return C

        def f_score(C, beta, average):
            tp, true, said = np.diag(C), C.sum(axis=1), C.sum(axis=0)
            b2 = beta**2
            if average == "micro":
                return tp.sum() / C.sum()
            seen = true + said > 0
            return np.mean((1 + b2) * tp[seen] / (b2 * true[seen] + said[seen]))
    """,
}

OTHER_STYLES = {
    "perceptron with loops and lists": """
        def predict(W, x):
            scores = [sum(a * b for a, b in zip(w, x)) for w in W]
            return scores.index(max(scores))

        def update(W, x, y):
            answer = predict(W, x)
            return [
                [w + ((k == y) - (k == answer)) * value for w, value in zip(row, x)]
                for k, row in enumerate(W)
            ]
    """,
    "perceptron in float32, printing": """
        def predict(W, x):
            print("predicting")
            return int(np.float32(W).dot(np.float32(x)).argmax())

        def update(W, x, y):
            hot = np.eye(len(W), dtype="f")
            return np.float32(W) + np.outer(hot[y] - hot[predict(W, x)], x)
    """,
    "softmax with loops": """
        import math

        def softmax(A):
            rows = [[math.exp(a - max(row)) for a in row] for row in A]
            return [[e / sum(row) for e in row] for row in rows]

        def loss(W, X, y):
            return sum(-math.log(p[k]) for p, k in zip(softmax(X @ W.T), y)) / len(y)

        def gradient(W, X, y):
            G = np.zeros_like(W)
            for x, p, label in zip(X, softmax(X @ W.T), y):
                for k in range(len(W)):
                    G[k] += (p[k] - (k == label)) * x / len(X)
            return G
    """,
    "softmax in place, in float32, with a tiny constant": """
        def softmax(A):
            A -= A.max(1)[:, None]
            A = np.exp(A.astype(np.float32))
            A /= A.sum(1)[:, None]
            return A

        def loss(W, X, y):
            return np.mean(-np.log(softmax(X @ W.T)[range(len(y)), y] + 1e-12))

        def gradient(W, X, y):
            P = softmax(X @ W.T)
            P[range(len(y)), y] -= 1
            X /= len(X)
            return np.einsum("nk,ni->ki", P, X)
    """,
    "mlp an example at a time, as a list": """
        def one(W1, b1, W2, b2, x):
            h = np.array([max(z, 0) for z in W1 @ x + b1])
            a = W2 @ h + b2
            return h, np.exp(a - np.logaddexp.reduce(a))

        def forward(W1, b1, W2, b2, X):
            return [one(W1, b1, W2, b2, x)[1] for x in X]

        def gradients(W1, b1, W2, b2, X, y):
            totals = [np.zeros(each.shape, "f") for each in (W1, b1, W2, b2)]
            for x, label in zip(X, y):
                h, da = one(W1, b1, W2, b2, x)
                da[label] -= 1
                dz = W2.T @ da * np.sign(h)
                for total, part in zip(totals, (np.outer(dz, x), dz, np.outer(da, h), da)):
                    total += part / len(X)
            return totals
    """,
    "knn with norm and sorted": """
        def distances(X, x, p):
            if p is np.inf:
                return abs(np.float32(X) - x).max(1)
            assert p < np.inf
            return [np.linalg.norm(np.float32(row) - np.float32(x), p) for row in X]

        def vote(distances, labels, k, weights):
            near = sorted(zip(distances, labels), key=lambda pair: pair[0])[:k]
            least, shares = near[0][0], [0.0] * 10
            for d, label in near:
                inverse = 1 / d if least else d == 0
                w = {"uniform": 1, "inverse": inverse, "softmax": np.exp(least - d)}
                shares[label] += w[weights]
            return [share / sum(shares) for share in shares]
    """,
    "metrics from precision and recall": """
        def confusion(y, answers):
            pairs = list(zip(y, answers))
            return [[pairs.count((i, j)) for j in range(10)] for i in range(10)]

        def f(tp, said, true, beta):
            if not tp:
                return 0
            P, R = tp / said, tp / true
            return (1 + beta * beta) * P * R / (beta * beta * P + R)

        def f_score(C, beta, average):
            if average == "micro":
                return f(np.trace(C), C.sum(), C.sum(), beta)
            counts = [(C[k, k], C[:, k].sum(), C[k].sum()) for k in range(10)]
            scores = [f(*each, beta) for each in counts if any(each)]
            return sum(scores) / len(scores)
    """,
}

SHIFTED = "np.exp(A - A.max(axis=1, keepdims=True))"
ROW_SUMS = "E.sum(axis=1, keepdims=True)"
# For each function: the right text, the wrong text, and words that the hint must have.
MISTAKES = {
    ("perceptron", "predict"): [
        ("argmax", "argmin", "sign"),
        ("np.argmax(W @ x)", "np.max(W @ x)", "largest score"),
        ("W @ x", "x @ W", "transposed"),
        ("np.argmax(W @ x)", "len(W) - 1 - np.argmax((W @ x)[::-1])", "tie"),
    ],
    ("perceptron", "update"): [
        ("W[y] += x\n        W[answer] -= x", "W[y] -= x\n        W[answer] += x", "sign"),
        (
            "    if answer != y:\n        W[y] += x",
            "    W[y] += x\n    if answer != y:",
            "correct prediction",
        ),
        ("W[answer] -= x", "W[predict(W, x)] -= x", "again"),
        ("W[answer] -= x", "pass", "not the predicted class"),
        ("+= x\n        W[answer] -= x", "+= x / 10\n        W[answer] -= x / 10", "learning rate"),
        ("    return W", "", "returned None"),
    ],
    ("softmax", "softmax"): [
        (SHIFTED, "np.exp(A)", "overflow"),
        (SHIFTED, "np.exp(A - A.max())", "underflow"),
        (ROW_SUMS, "E.sum(axis=0, keepdims=True)", "axis"),
        (ROW_SUMS, "E.sum()", "whole matrix"),
        ("A.max(", "A.mean(", "overflow"),
        (ROW_SUMS, "E.sum(axis=1)", "keepdims"),
        (SHIFTED, "np.exp(A.min(axis=1, keepdims=True) - A)", "sign"),
    ],
    ("softmax", "loss"): [
        (".mean()", ".sum()", "mean"),
        ("-np.log", "np.log", "sign"),
        ("np.log(", "np.log2(", "base 2"),
        ("[np.arange(len(y)), y]", "[:, y]", "every label"),
        ("softmax(X @ W.T)[np", "softmax(X @ W)[np", "transposed"),
    ],
    ("softmax", "gradient"): [
        ("errors.T @ X / len(X)", "errors.T @ X", "mean"),
        ("errors.T @ X", "-errors.T @ X", "sign"),
        ("errors.T @ X", "X.T @ errors", "transposed"),
        ("np.eye(len(W))", "np.eye(10)", "ten classes"),
        ("np.eye(len(W))", "np.eye(y.max() + 1)", "largest label"),
        ("/ len(X)", "/ len(W)", "number of classes"),
    ],
    ("mlp", "forward"): [
        ("np.maximum(X @ W1.T + b1, 0)", "(X @ W1.T + b1)", "ReLU"),
        (" + b2\n", "\n", "b2"),
        (SHIFTED, "np.exp(A)", "overflow"),
        (ROW_SUMS, "E.sum(axis=0)", "axis"),
    ],
    ("mlp", "gradients"): [
        (" * (Z > 0)", "", "mask"),
        (" / len(X)", "", "mean"),
        ("dA = (", "dA = -(", "sign"),
        ("dZ.T @ X", "X.T @ dZ", "dW1: The matrix is transposed"),
        ("dA.sum(0)", "dA.sum(1)", "axis"),
        ("dA.T @ H", "dA.T @ Z", "dW2"),
        ("dZ.sum(0)", "dZ.mean(0)", "twice"),
    ],
    ("knn", "distances"): [
        (" ** (1 / p)", "", "root"),
        ("** (1 / p)", "** 1 / p", "root"),
        ("astype(float) - x", "astype(int) - x.astype(int)", "whole numbers"),
        ("X.astype(float)", "X", "uint8"),
        ("np.abs(", "(", "absolute"),
        ("sum(axis=1)", "sum(axis=0)", "axis"),
        ("sum(axis=1)", "mean(axis=1)", "mean"),
        ("p == np.inf", "False", "∞"),
    ],
    ("knn", "vote"): [
        ("1.0 * (d == 0) if d.min() == 0 else ", "", "zero distance"),
        ("d.min() - d", "-d", "underflow"),
        ("d.min() - d", "d.max() - d", "overflow"),
        ("d.min() - d", "d - d.max()", "sign"),
        ("argsort(distances", "argsort(-distances", "farthest"),
        (" / w.sum()", "", "sum to 1"),
    ],
    ("metrics", "confusion"): [
        ("(y, answers), 1", "(answers, y), 1", "transposed"),
        ("np.add.at(C, (y, answers), 1)", "C[y, answers] += 1", "once"),
        ("10), int)", "10), np.uint8)", "wraps"),
    ],
    ("metrics", "f_score"): [
        ("beta**2", "beta", "β²"),
        ("beta**2", "beta ^ 2", "not a power"),
        ('average == "micro"', "True", "micro"),
        ('average == "micro"', "False", "macro"),
        ("true + said > 0", "true >= 0", "divide by zero"),
        ("tp, true, said", "tp, said, true", "swap"),
    ],
}


def as_file(text):
    return "import numpy as np\n" + dedent(text)


RIGHT = {name: as_file(text) for name, text in (VECTORS | OTHER_STYLES).items()}


def changed(exercise, old, new):
    assert RIGHT[exercise].count(old) == 1, old
    return RIGHT[exercise].replace(old, new)


WRONG = [
    (exercise, function, changed(exercise, old, new), words)
    for (exercise, function), mistakes in MISTAKES.items()
    for old, new, words in mistakes
]

NEAREST_MEAN = as_file("""
    class NearestMean:
        def fit(self, X, y):
            print("fitting", X.shape, X.dtype, X.max())
            self.means = np.array([X[y == k].mean(axis=0) for k in range(y.max() + 1)])

        def decision_function(self, X):
            return 2 * X @ self.means.T - (self.means**2).sum(axis=1)

    model = NearestMean()
""")


def model_with(fit="pass", method="predict", answer="np.zeros(len(X))"):
    """`fit` is on line 5, and `answer` on line 8."""
    return as_file(f"""
        class Model:
            def fit(self, X, y):
                {fit}

            def {method}(self, X):
                return {answer}

        model = Model()
    """)
