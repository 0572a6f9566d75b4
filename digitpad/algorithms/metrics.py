"""The confusion matrix, and the micro- and macro-averaged F-scores."""

import numpy as np

Array = np.ndarray


def confusion(y: Array, answers: Array, classes: int = 10) -> Array:
    """C[i, j] counts the examples of true class i that were given the answer j."""
    C = np.zeros((classes, classes), int)
    for true_class, answer in zip(y, answers, strict=True):
        C[true_class, answer] += 1
    return C


def f_beta(tp: float, fp: float, fn: float, beta: float) -> float:
    """F_β = (1 + β²)PR / (β²P + R), with precision P = TP/(TP + FP) and recall R = TP/(TP + FN).

    It is computed from the counts, so it exists even where P or R would be 0/0.
    """
    if tp == 0:
        return 0.0
    return float((1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp))


def f_score(C: Array, beta: float, average: str) -> float:
    """The F_β of all the classes together, from their confusion matrix."""
    tp = np.diag(C).astype(float)  # true positives: of the class, and given it
    fp = C.sum(axis=0) - tp  # false positives: of another class, but given this one
    fn = C.sum(axis=1) - tp  # false negatives: of the class, but given another one
    if average == "micro":  # sum the counts, so that every example matters equally
        return f_beta(tp.sum(), fp.sum(), fn.sum(), beta)
    if average == "macro":  # average the scores, so that every class matters equally
        occurring = np.flatnonzero(tp + fp + fn > 0)  # among the labels or the answers
        scores = [f_beta(tp[k], fp[k], fn[k], beta) for k in occurring]
        return float(np.mean(scores))
    raise ValueError(f"average is 'micro' or 'macro', not {average!r}.")


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    y = rng.choice(3, size=100, p=[0.8, 0.1, 0.1])  # two of the classes are rare
    answers = np.where(rng.random(100) < 0.5, y, 0)  # half the time it just says the common one
    C = confusion(y, answers, classes=3)
    print(f"Macro-F1 on 100 answers: {f_score(C, 1, 'macro'):.0%}")
    print(f"Micro-F1, which equals the accuracy: {f_score(C, 1, 'micro'):.0%}")
