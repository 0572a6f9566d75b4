"""digitpad eval"""

import math
import time

from digitpad.cli.common import find_model, print_json, scores_with_progress
from digitpad.data import sources
from digitpad.data.examples import CLASSES, Floats
from digitpad.metrics.confusion import Confusion, percent


def evaluate(name: str, source: str, as_json: bool) -> None:
    model = find_model(name)
    examples = sources.for_evaluating(source)
    started = time.perf_counter()
    answers = scores_with_progress(model, examples.images).argmax(axis=1)
    seconds = time.perf_counter() - started
    confusion = Confusion.of(examples.labels, answers)
    if as_json:
        print_json(
            count=confusion.total,
            accuracy=confusion.accuracy,
            confusion=confusion.counts.tolist(),
            macro_f1=confusion.macro_f1,
            seconds=seconds,
            precision=_with_nulls(confusion.precision),
            recall=_with_nulls(confusion.recall),
            f1=_with_nulls(confusion.f1),
        )
        return
    print(_table(confusion))
    print(
        f"\n{model.title}: accuracy {percent(confusion.accuracy, 2)} of {confusion.total:,} "
        f"digits, macro-F1 {percent(confusion.macro_f1, 2)}, in {seconds:.2f} s."
    )


def _with_nulls(ratios: Floats) -> list[float | None]:
    return [None if math.isnan(ratio) else ratio for ratio in ratios.tolist()]


def _table(confusion: Confusion) -> str:
    width = len(str(confusion.counts.max())) + 1

    def line(head: object, cells: list[int], ratios: list[str]) -> str:
        return f"{head:>4} " + "".join(
            [*(f"{cell:>{width}}" for cell in cells), *(f"{ratio:>10}" for ratio in ratios)]
        )

    lines = ["      answer", line("true", list(range(CLASSES)), ["precision", "recall", "F1"])]
    for digit, counts in enumerate(confusion.counts.tolist()):
        ratios = [confusion.precision[digit], confusion.recall[digit], confusion.f1[digit]]
        lines.append(line(digit, counts, [percent(ratio) for ratio in ratios]))
    return "\n".join(lines)
