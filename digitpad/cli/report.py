"""The figures of digitpad eval, for people."""

import math
from typing import Any

from digitpad.data.examples import CLASSES, Integers
from digitpad.metrics.counts import f_name, percent

Figures = dict[str, Any]
RATIOS = ("precision", "recall", "specificity", "f_beta")


def as_text(figures: Figures, title: str, rival: str) -> str:
    parts = [_matrix(figures["confusion"], ""), _scores(figures), _confidence(figures)]
    if "one_against_rest" in figures:
        parts.append(_threshold(figures["one_against_rest"], f_name(figures["beta"])))
    if against := figures.get("against"):
        first, second = against["alone_right"]
        parts.append(
            f"Less the matrix of the other model, {rival}, which has {_accuracy(against)}:\n"
            f"{_matrix(against['difference'], '+')}\n"
            f"They disagree on {len(against['disagreements']):,}. This model alone is right on "
            f"{first:,}, and the other alone on {second:,}."
        )
    parts.append(
        f"{title}: accuracy {percent(figures['accuracy'], 2)} of {figures['count']:,} digits, "
        f"macro-F1 {percent(figures['macro_f1'], 2)}, in {figures['seconds']:.2f} s.\n"
        f"The 95% interval of that accuracy is {_interval(figures)}."
    )
    return "\n\n".join(parts)


def _interval(figures: Figures) -> str:
    return " to ".join(percent(end, 2) for end in figures["interval"])


def _accuracy(figures: Figures) -> str:
    return f"{percent(figures['accuracy'], 2)} ({_interval(figures)})"


def _matrix(counts: Integers, sign: str) -> str:
    rows = [["true", *map(str, range(CLASSES))]]
    rows += [[str(d), *(f"{n:{sign}}" if n else "0" for n in row)] for d, row in enumerate(counts)]
    width = 1 + max(len(cell) for row in rows for cell in row[1:])
    lines = [f"{row[0]:>4} " + "".join(cell.rjust(width) for cell in row[1:]) for row in rows]
    return "\n".join(["      answer", *lines])


def _scores(figures: Figures) -> str:
    rows = [["", *RATIOS[:-1], f_name(figures["beta"]), "PR area", "ROC area"]]
    for digit in range(CLASSES):
        areas = [figures[name][digit] for name in ("average_precision", "roc_area")]
        rows.append(
            [str(digit), *(percent(figures[name][digit], 2) for name in RATIOS)]
            + ["n/a" if math.isnan(area) else f"{area:.5f}" for area in areas]
        )
    for average in ("micro", "macro"):
        rows.append([average, *(percent(figures[average][name], 2) for name in RATIOS)])
    lines = [f"{row[0]:>5}" + "".join(f"{cell:>12}" for cell in row[1:]) for row in rows]
    if figures["negative"] is None:
        return "\n".join([*lines, "With no negative class, the micro F-score is the accuracy."])
    return "\n".join([*lines, f"The averages leave out {figures['negative']}."])


def _confidence(figures: Figures) -> str:
    mistakes = [
        f"#{each['index']} {each['label']} as {each['answer']} ({percent(each['probability'])})"
        for each in figures["mistakes"][:4]
    ]
    return (
        f"Expected calibration error: {percent(figures['calibration']['error'], 2)}.\n"
        f"Most confident mistakes: {', '.join(mistakes) or 'none'}."
    )


def _threshold(figures: Figures, f: str) -> str:
    counts = ", ".join(f"{name.upper()} {figures[name]:,}" for name in ("tp", "fp", "fn", "tn"))
    ratios = ", ".join(f"{name} {percent(figures[name], 2)}" for name in RATIOS)
    return (
        f"{figures['digit']} against the rest, at threshold {figures['threshold']:.6g}: {counts};\n"
        f"{ratios.replace('f_beta', f)}."
    )
