"""What a larger batch saves, and what it costs."""

from collections.abc import Iterator
from typing import NamedTuple

from digitpad.charts.chart import Axis, Chart, Line, Mark, Rule, short
from digitpad.lessons.guessing import GUESS_STEP, held_back
from digitpad.lessons.lab import COLOURS, correct, nearest, plain_sgd, training_of
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Scene, Takeaway, Touchable, beside
from digitpad.models.settings import Settings
from digitpad.training.record import Diverged

EXAMPLES = 16_384
SIZES = [1, 4, 16, 64, 256, 1024, 4096]
HOLDS = 0.02  # accuracy that the scaled rate may lose before the rule counts as broken


class Epoch(NamedTuple):
    size: int
    seconds: float
    updates: int
    same_rate: float  # the accuracy; NaN if it diverged
    scaled_rate: float


def one_epoch(size: int, rate: float, seed: int) -> tuple[str, Settings]:
    changes = {"train_size": EXAMPLES, "epochs": 1, "validation": 2000, "seed": seed}
    return plain_sgd("softmax", batch_size=size, learning_rate=rate, **changes)


def epochs(rate: float, seed: int) -> Iterator[list[Epoch] | None]:
    done: list[Epoch] = []
    for size in SIZES[::-1]:
        accuracies = []
        for eta in dict.fromkeys([rate, rate * size]):
            training = training_of(*one_epoch(size, eta, seed))
            try:
                accuracies.append(correct((yield from training.to_the_end()).history.curve[-1]))
            except Diverged:
                accuracies.append(float("nan"))
        seconds = training.learning_seconds
        updates = training.learner.updates
        done.insert(0, Epoch(size, seconds, updates, accuracies[0], accuracies[-1]))
        yield done


def show(epochs: list[Epoch], size: int, rate: float, step: int, seed: int) -> Scene:
    across = Axis("batch size", 1, 1.5 * SIZES[-1], "log", ticks={n: f"{n:,}" for n in SIZES[::2]})

    def line(field: str, place: int, name: str) -> Line:
        values = [getattr(epoch, field) for epoch in epochs]
        return Line([e.size for e in epochs], values, COLOURS[place], name, 3, False, place, "all")

    def chart(title: str, up: Axis, *lines: Line) -> Chart:
        marks: list[Mark] = [Rule(size, colour="text"), *lines]
        return Chart(title, across, up, marks, has_key=len(lines) > 1)

    accuracy = chart(
        "After one epoch",
        Axis("validation accuracy", 0, 1, is_share=True),
        line("same_rate", 1, "same η"),
        line("scaled_rate", 0, "η × batch size"),
    )
    charts = [
        chart("Time per epoch", Axis("time (s)", 0), line("seconds", 3, "seconds")),
        chart(
            "Updates per epoch",
            Axis("updates", 1, 2 * EXAMPLES, "log"),
            line("updates", 3, "updates"),
        ),
        held_back(accuracy, step),
    ]
    picked = [
        Touchable(each, lambda x, _: {"size": nearest(SIZES, x, log=True)}) for each in charts
    ]

    def conclude() -> Takeaway:
        single = epochs[0]
        chosen = epochs[SIZES.index(size)]
        broken = [e.size for e in epochs if not e.scaled_rate >= single.scaled_rate - HOLDS]
        end = f"stops working at {broken[0]:,}" if broken else "works for all these sizes"
        scaled = f"reaches {chosen.scaled_rate:.1%}" if chosen.scaled_rate >= 0 else "diverges"
        outcome = (
            f"With batches of {size:,}, an epoch is {single.seconds / chosen.seconds:.0f} times "
            f"as fast as with 1, but has only {chosen.updates:,} updates. It reaches "
            f"{chosen.same_rate:.1%} with η = {short(rate)}, and {scaled} with η × {size:,}."
            if size > 1
            else f"With batches of 1, an epoch has {single.updates:,} updates and reaches "
            f"{single.same_rate:.1%}."
        )
        return Takeaway(
            f"{outcome} Scaling η with the batch size (Goyal et al. 2017) {end}. A very large "
            "step overshoots.",
            epochs=[epoch._asdict() for epoch in epochs],
            breaks_at=broken[0] if broken else None,
        )

    return Scene(beside(*picked, shares=(3, 3.3, 4)), conclude, one_epoch(size, rate * size, seed))


LESSON = Lesson(
    name="batches",
    topic="Mini-batches",
    title="Why not take many examples at once?",
    intro="An update can average the gradients of a batch of B examples, which a computer does "
    "quickly. But an epoch then has B times fewer updates. Can a larger learning rate make up "
    "for that?",
    formula=r"w \leftarrow w - \eta \, \frac{1}{B} \sum_{i = 1}^{B} \nabla L_i",
    prompt="Guess the largest batch size for which multiplying η by B works. Then change the "
    "base η.",
    controls={
        "step": GUESS_STEP,
        "size": Slider("Batch size: {}", SIZES, 64, "The batch size to look at."),
        "rate": Slider(
            "Base η = {}", [5e-4, 0.002, 0.008], 0.002, "The learning rate for a batch size of 1."
        ),
    },
    experiments=(epochs,),
    show=show,
)
