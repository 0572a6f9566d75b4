"""One k-NN prediction, line by line."""

import numpy as np

from digitpad.algorithms.knn import distances, nearest, vote
from digitpad.data.examples import as_vectors
from digitpad.ink import Pixels
from digitpad.lessons.by_class import digit_table, shaded_row
from digitpad.lessons.lab import VOTE_WEIGHTS, parts
from digitpad.lessons.lesson import Lesson, Slider
from digitpad.lessons.scene import Panel, Scene, Sentence, Split, Takeaway, above
from digitpad.lessons.tracing import first_runs, line_slider, trace
from digitpad.models.base import Pictures

STORED = 500
PICTURED = 7
SENTENCES = {
    "distances: def": f"X holds {STORED} stored examples, and x is the image to classify.",
    "distances: gaps": "Each stored example is compared with x, pixel by pixel.",
    "distances: return": "With p = 2, the gaps combine into the Euclidean distance.",
    "nearest: return": "Sorting by distance finds the k = {k} nearest examples.",
    "vote: w": "Each neighbour's vote gets a weight.",
    "vote: votes": "The weights are added up for each label.",
    "vote: return": "Dividing by the total weight gives probabilities. The prediction is {answer}.",
}


def show(digit: Pixels, k: int, weights: str, step: int, seed: int) -> Scene:
    stored = parts(STORED, 1000, seed)[0]
    measuring = trace(distances, as_vectors(stored.images), as_vectors(digit), 2)
    gaps, d = (measuring[-1].variables[name] for name in ("gaps", "return"))
    voting = trace(vote, d, stored.labels, k, weights, inside=[nearest])
    now = list(first_runs(measuring + voting, SENTENCES).values())[step - 1]
    found = voting[-1].variables
    rows, probabilities = found["neighbours"], found["return"]
    answer = int(probabilities.argmax())

    def row_of(caption: str, images: np.ndarray, names: list[str]) -> Pictures:
        return Pictures(caption, images, names, columns=len(images))

    first, voters = range(PICTURED), stored.images[rows]
    gap_images = (255 * gaps[:PICTURED]).round().astype(np.uint8)
    votes = shaded_row("votes", found["votes"], 0 if weights == "uniform" else 2)
    results: dict[str, Panel | Split] = {
        "distances: def": row_of(
            "", np.vstack([digit, stored.images[:PICTURED]]), ["x", *(f"X[{i}]" for i in first)]
        ),
        "distances: gaps": row_of("", gap_images, [f"gaps[{i}]" for i in first]),
        "distances: return": row_of(
            "", stored.images[:PICTURED], [f"d = {d[i]:.2f}" for i in first]
        ),
        "nearest: return": row_of("", voters, [f"d = {d[i]:.2f}" for i in rows]),
        "vote: w": row_of("", voters, [f"w = {w:.3f}" for w in found["w"]]),
        "vote: votes": digit_table(votes),
        "vote: return": digit_table(votes, shaded_row("probability", probabilities)),
    }

    def conclude() -> Takeaway:
        agreeing = int(np.count_nonzero(stored.labels[rows] == answer))
        return Takeaway(
            f"The label {answer} has {agreeing} of the {k} votes, and a probability of "
            f"{probabilities[answer]:.0%}. k-NN has no training step. Instead, every prediction "
            f"measures the distance to all {STORED} stored examples.",
            answer=answer,
            neighbours=rows,
            distances=d[rows],
            probabilities=probabilities,
        )

    code = now.marked_in(distances) if now.function is distances else now.marked_in(nearest, vote)
    sentence = Sentence(SENTENCES[now.name].format(k=k, answer=answer))
    return Scene(above(code, results[now.name], sentence, shares=(22.4, 15, 5)), conclude)


LESSON = Lesson(
    name="knn-code",
    topic="k-NN in code",
    title="How do the neighbours vote?",
    intro="This is the Python code of k-nearest neighbours, running on the drawing. It measures "
    "the distance to every stored example, and then lets the k nearest vote.",
    formula=r"\hat{y} = \sum_i w_i \, y_i \; / \; \sum_i w_i",
    prompt="Run the code line by line. Then draw an ambiguous digit, and change the vote weights.",
    controls={
        "step": line_slider(len(SENTENCES)),
        "k": Slider("k = {}", [1, 3, 5, 7], 7, "The number of neighbours that vote."),
        "weights": VOTE_WEIGHTS,
    },
    show=show,
)
