"""digitpad eval"""

import time
from dataclasses import dataclass
from typing import Any

from digitpad.cli import report
from digitpad.cli.common import find_run, print_json, scores_with_progress
from digitpad.cli.data import for_evaluating, for_training, order_for
from digitpad.data import sources
from digitpad.data.classes import Classes
from digitpad.data.examples import CLASSES, Examples, split
from digitpad.errors import InputError, excerpt
from digitpad.metrics.results import Comparison, Results
from digitpad.models.answers import results_from
from digitpad.runs.parts import PARTS
from digitpad.runs.run import Run

BETAS = (0.01, 100)
MISTAKES_LISTED = 10


@dataclass(frozen=True)
class Options:
    part: str
    beta: float
    negative: int | None
    digit: int | None
    threshold: str | None
    against: str | None
    transpose: bool

    def __post_init__(self) -> None:
        if self.part not in PARTS:
            raise InputError(f"--part cannot be '{excerpt(self.part)}': use {', '.join(PARTS)}.")
        if not BETAS[0] <= self.beta <= BETAS[1]:
            raise InputError(f"--beta takes a number from {BETAS[0]} to {BETAS[1]}.")
        for name in ("negative", "digit"):
            if getattr(self, name) not in (None, *range(CLASSES)):
                raise InputError(f"--{name} takes a digit from 0 to 9.")
        if self.threshold is not None and self.digit is None:
            raise InputError("--threshold needs --digit, to say which digit is positive.")
        if self.threshold != "best" and not 0 <= self.fixed_threshold <= 1:
            raise InputError("--threshold takes a probability from 0 to 1, or best.")

    @property
    def fixed_threshold(self) -> float:
        try:
            return 0.5 if self.threshold is None else float(self.threshold)
        except ValueError:
            return float("nan")


def evaluate(name: str, source: str, options: Options, as_json: bool) -> None:
    run = find_run(name)
    rival = find_run(options.against) if options.against else None
    examples = _part(run, source, options.part, options)
    validation = _part(run, source, "validation", options) if options.threshold == "best" else None
    started = time.perf_counter()
    results = _results(run, *examples, source)
    figures = {"seconds": time.perf_counter() - started, **_figures(results, options)}
    if options.digit is not None:
        chosen_on = _results(run, *validation, source) if validation else None
        figures["one_against_rest"] = _one_against_rest(results, chosen_on, options.digit, options)
    if rival:
        figures["against"] = _against(Comparison(results, _results(rival, *examples, source)))
    if as_json:
        print_json(**figures)
    else:
        print(report.as_text(figures, run.model.title, rival.model.title if rival else ""))


def _part(run: Run, source: str, part: str, options: Options) -> tuple[Examples, Classes]:
    reading = sources.Options(options.transpose, None if run.history.classes.are_digits else False)
    if part == "test":
        return for_evaluating(source, reading)
    settings = run.model.settings
    data = for_training(source, reading, settings.seed)
    if data.name != run.history.data:
        raise InputError(
            f"The model learnt from '{excerpt(run.history.data)}', so give that as --data for its "
            f"{part} part."
        )
    train_count, validation_count = settings.part_sizes(len(data.train))
    train, validation = split(data.train, train_count, validation_count, settings.seed)
    if part == "validation" and not validation:
        raise InputError("The model has no validation set; the test set is not used instead.")
    return train if part == "training" else validation, data.classes


def _results(run: Run, examples: Examples, classes: Classes, source: str) -> Results:
    order = order_for(examples, classes, source, run.history.classes)
    scores = scores_with_progress(run.model, examples.images)
    return results_from(run.model, scores[:, order], examples.labels)


def _figures(results: Results, options: Options) -> dict[str, Any]:
    confusion, bins, beta = results.confusion, results.calibration, options.beta
    rankings = [results.ranking(digit) for digit in range(CLASSES)]
    return {
        "part": options.part,
        "count": confusion.total,
        "accuracy": confusion.accuracy,
        "interval": confusion.interval,
        "confusion": confusion.counts,
        "macro_f1": confusion.macro_f1,
        "f1": confusion.classes.f(),
        "beta": beta,
        **confusion.classes.ratios(beta),
        "negative": options.negative,
        "micro": confusion.micro(beta, options.negative),
        "macro": confusion.macro(beta, options.negative),
        "average_precision": [ranking.average_precision for ranking in rankings],
        "roc_area": [ranking.roc_area for ranking in rankings],
        "calibration": {"error": bins.error, **vars(bins)},
        "mistakes": [
            {
                "index": at,
                "label": results.labels[at],
                "answer": results.answers[at],
                "probability": results.confidence[at],
            }
            for at in results.mistakes[:MISTAKES_LISTED]
        ],
    }


def _one_against_rest(
    results: Results, validation: Results | None, digit: int, options: Options
) -> dict[str, Any]:
    threshold = options.fixed_threshold
    if validation:
        if digit not in validation.labels:
            raise InputError(f"The validation set has no {digit}, so it cannot choose a threshold.")
        threshold = validation.ranking(digit).best_threshold(options.beta)
    counts = results.ranking(digit).at(threshold)
    return {"digit": digit, "threshold": threshold, **vars(counts), **counts.ratios(options.beta)}


def _against(pair: Comparison) -> dict[str, Any]:
    return {
        "accuracy": pair.second.confusion.accuracy,
        "interval": pair.second.confusion.interval,
        "difference": pair.difference,
        "disagreements": pair.disagreements,
        "alone_right": pair.alone_right,
    }
