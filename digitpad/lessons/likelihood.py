"""Why likelihoods are added as logs, not multiplied."""

from collections.abc import Iterator

import numpy as np

from digitpad.charts.chart import Axis, Chart, Dots, Line, Mark, Rule, short
from digitpad.lessons.lab import nearest, parts, recipe, results_of, trained
from digitpad.lessons.lesson import Choice, Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, beside
from digitpad.models.formulas import at_label
from digitpad.models.settings import Settings

MOST = 4000
COUNTS = [1, 2, 5, 10, 20, 50, *range(100, MOST + 1, 100)]


def classifier(seed: int) -> tuple[str, Settings]:
    return recipe("softmax", train_size=5000, validation=MOST, seed=seed)


def likelihoods(seed: int) -> Iterator[list[float] | None]:
    run = yield from trained(*classifier(seed))
    results = results_of(run, parts(5000, MOST, seed)[1])
    yield at_label(results.probabilities, results.labels).tolist()


def show(likelihoods: list[float], count: int, bits: int, seed: int) -> Scene:
    each = np.array(likelihoods, f"float{bits}")
    products = each.cumprod().astype(float)
    sums = np.log(each).cumsum()
    n = np.arange(len(each)) + 1
    dies_at = int(np.count_nonzero(products)) + 1 if len(each) and not products[-1] else None
    some = np.unique([*range(0, len(each), 10), *([dies_at - 2] if dies_at else [])]).astype(int)
    left: list[Mark] = [Line(n[some], products[some], "negative", "product", 3)]
    right: list[Mark] = [Line(n[some], sums[some], "positive", "sum", 3)]
    if dies_at:
        left.append(Rule(dies_at, colour="mistake", text=f"underflow at {dies_at:,}"))
    if likelihoods:
        left.append(Dots([count], [products[count - 1] or 1e-323], "text", size=15, hollow=True))
        right.append(Dots([count], [sums[count - 1]], "text", size=15, hollow=True))
    across = Axis(
        "number of examples", 0, MOST, ticks={n: f"{n:,}" for n in range(0, MOST + 1, 1000)}
    )
    product, total = (float(values[count - 1]) if len(each) else 1 for values in (products, sums))
    charts = (
        Chart(
            f"Product: {short(product)}",
            across,
            Axis("likelihood (log scale)", 1e-320, 1, "log"),
            left,
            has_key=False,
        ),
        Chart(
            f"Sum of logs: {short(total)}",
            across,
            Axis("log-likelihood", high=0),
            right,
            has_key=False,
        ),
    )

    def conclude() -> Takeaway:
        end = f"underflows to 0 at example {dies_at:,}" if dies_at else f"falls to {products[-1]:g}"
        return Takeaway(
            f"With {bits}-bit floats the product {end}, although no factor is 0. The sum of logs "
            f"up to example {count:,} is {short(total)}, and the same weights maximise both. The "
            f"mean negative log-likelihood, {-total / count:.3f}, is the cross-entropy loss.",
            product=product,
            sum_of_logs=total,
            underflows_at=dies_at,
            loss=-total / count,
        )

    touchable = (Touchable(chart, lambda x, _: {"count": nearest(COUNTS, x)}) for chart in charts)
    return Scene(beside(*touchable), conclude, classifier(seed))


LESSON = Lesson(
    name="likelihood",
    topic="Log-likelihood",
    title="Why take the log of the likelihood?",
    intro="An example's likelihood is the probability that the model gives to its true digit. "
    "Training maximises the product over all examples, but every factor is less than 1.",
    formula=r"\log \prod_i \hat{y}_{i, y_i} = \sum_i \log \hat{y}_{i, y_i}",
    prompt="Guess after how many examples the product becomes 0 in 32-bit floats. Then switch to "
    "them.",
    controls={
        "count": Slider("Examples: {}", COUNTS, 1000, "How many likelihoods to combine."),
        "bits": Choice(
            {32: "32-bit floats", 64: "64-bit floats"}, 64, "The floating-point precision."
        ),
    },
    experiments=(likelihoods,),
    show=show,
)
