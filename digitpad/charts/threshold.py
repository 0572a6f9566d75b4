"""One class against the rest as charts, and the marks that a threshold puts on them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.charts.chart import Axis, Bars, Chart, Dots, Line, Mark, Note, Rule, Scale
from digitpad.metrics.ranking import Ranking

BINS = 36
FEW_STEPS = 60  # up to so many thresholds each get a dot
CLOSEST = 1e-12  # to 0 or 1 that the histogram tells probabilities apart


def _area(value: float) -> str:
    return "n/a" if np.isnan(value) else f"{value:.5f}" if value > 0.999 else f"{value:.4f}"


@dataclass(frozen=True, eq=False)
class ThresholdCharts:
    ranking: Ranking
    name: str  # of the positive class
    colour: str
    zoomed: bool = False

    @cached_property
    def scores(self) -> Axis:
        """Votes are spread evenly. Probabilities crowd at 0 and 1, so those ends are stretched."""
        scores = self.ranking.scores
        name = f"probability of {self.name}"
        if not self.zoomed or (scores == 0).mean() > 0.2:
            return Axis(name, 0, 1)
        low, high = np.quantile(scores, [0.001, 0.999]).tolist()
        return Axis(
            f"{name} (logit scale)", min(low, 0.01), max(high, 0.99), "logit", least=CLOSEST
        )

    @cached_property
    def histograms(self) -> Chart:
        axis = self.scores
        is_positive = self.ranking.is_positive
        start, end = axis.place([axis.low, axis.high]).tolist()
        apart = axis.scale == "linear"  # there is room for the two side by side
        count = BINS // 3 if apart else BINS
        places = axis.place(self.ranking.scores).clip(start, end)
        width = (end - start) / count
        edges = np.linspace(start, end, count + 1)

        def bars_of(side: np.ndarray, shift: float, colour: str, name: str) -> Bars:
            offset = shift * width if apart else 0
            middles = [axis.value_at(place) for place in edges[1:] - width / 2 + offset]
            heights = np.histogram(places[side], edges)[0]
            wide = 0.45 if apart else 0.9
            return Bars(middles, heights, colour, name, wide * width, 1 if apart else 0.7)

        plural = f"{self.name}s" if self.name.isdigit() else self.name
        bars = [
            bars_of(~is_positive, -0.23, "faint", "others"),
            bars_of(is_positive, 0.23, self.colour, plural),
        ]
        tip = "Drag the threshold. An example at or to the right of it is predicted positive."
        return Chart("Scores", axis, Axis("examples", 0.7, scale="log"), bars, tip)

    def _share(self, name: str, scale: Scale, count: int) -> Axis:
        least = 0.3 / max(count, 10)  # so that one digit's worth is a visible step
        if self.zoomed:
            return Axis(f"{name} (stretched)", 0, 1, scale, is_share=True, least=least)
        return Axis(name, 0, 1.04, is_share=True)  # with room for the label of the last tick

    @property
    def _sizes(self) -> tuple[int, int]:
        positives = int(self.ranking.is_positive.sum())
        return positives, len(self.ranking.scores) - positives

    def _curve(
        self, title: str, x: Axis, y: Axis, points: np.ndarray, path: np.ndarray, tip: str
    ) -> Chart:
        marks: list[Mark] = [Line(*_thinned(x, y, path), self.colour, title, in_key=False)]
        if points.shape[1] <= FEW_STEPS:
            marks.append(Dots(points[0], points[1], self.colour, size=7))
        return Chart(title, x, y, marks, tip, has_key=False)

    @cached_property
    def _pr_points(self) -> np.ndarray:
        return np.array([self.ranking.curve.recall, self.ranking.curve.precision])

    @cached_property
    def _roc_points(self) -> np.ndarray:
        return np.array([self.ranking.curve.false_positive_rate, self.ranking.curve.recall])

    @cached_property
    def pr(self) -> Chart:
        """As steps, since its area is theirs."""
        recall, precision = self._pr_points
        count = self._sizes[0]
        steps = np.array([recall.repeat(2)[1:-1], precision[1:].repeat(2)])
        title = f"PR, area {_area(self.ranking.average_precision)}"
        axes = self._share("recall", "near 1", count), self._share("precision", "near 1", count)
        tip = "Precision against recall at every threshold. Its area is the average precision."
        chart = self._curve(title, *axes, self._pr_points, steps, tip)
        # Whatever its threshold, a guess is right as often as the class occurs.
        level = count / max(1, len(self.ranking.scores))
        chance = Line([0, 1], [level, level], "muted", width=1.5, dashed=True)
        label = Note(
            _middle(chart.x), level, "chance", "muted", "above" if level < 0.5 else "below"
        )
        return replace(chart, marks=[*chart.marks, chance, label])

    @cached_property
    def roc(self) -> Chart:
        """A tie is a straight line, which bends on these axes, so it is drawn in pieces."""
        points = self._roc_points
        positives, negatives = self._sizes
        count = points.shape[1]
        near = np.geomspace(1e-4, 0.5, 16)
        ties = np.flatnonzero((np.diff(points) > 0).all(axis=0))
        along = np.union1d(range(count), np.add.outer(ties, [*near, *(1 - near)]))
        path = np.array([np.interp(along, range(count), values) for values in points])
        title = f"ROC, area {_area(self.ranking.roc_area)}"
        across = self._share("false positive rate", "near 0", negatives)
        tip = "Recall against the false positive rate, at every threshold."
        up = self._share("recall", "near 1", positives)
        chart = self._curve(title, across, up, points, path, tip)
        diagonal = np.array([0, *near, *(1 - near[::-1]), 1]) if self.zoomed else np.array([0, 1])
        chance = Line(diagonal, diagonal, "muted", width=1.5, dashed=True)
        at = _middle(across)
        label = Note(at, at, "chance", "muted", "above" if self.zoomed else "right")
        return replace(chart, marks=[*chart.marks, chance, label])

    def marks_at(self, threshold: float) -> list[list[Mark]]:
        """For the histograms, the PR curve and the ROC curve."""
        axis = self.scores
        place = self.ranking.place_of(threshold)
        at = float(np.clip(threshold, axis.low, axis.high))
        rule = Rule(at, None, "text", axis.text(threshold), 3, False)
        rings = [
            Dots([points[0, place]], [points[1, place]], "text", size=15, hollow=True)
            for points in (self._pr_points, self._roc_points)
        ]
        return [[rule], [rings[0]], [rings[1]]]

    def threshold_near(self, chart: int, x: float, y: float) -> float:
        """Of a point on one of those three charts."""
        if chart == 0:
            return min(max(x, 0), 1)
        shown, points = (self.pr, self._pr_points) if chart == 1 else (self.roc, self._roc_points)
        gaps = [
            (axis.place(values[1:]) - axis.place(at)) / np.ptp(axis.place([0, 1]))
            for axis, values, at in zip((shown.x, shown.y), points, (x, y), strict=True)
        ]
        return float(self.ranking.thresholds[1 + np.nan_to_num(np.hypot(*gaps)).argmin()])

    def nudged(self, threshold: float, steps: int) -> float:
        axis = self.scores
        start, end = axis.place([axis.low, axis.high]).tolist()
        moved = axis.place(threshold) + steps * (end - start) / BINS / 2
        return axis.value_at(float(np.clip(moved, start, end)))


def _middle(axis: Axis) -> float:
    """The value halfway along an axis of shares."""
    return axis.value_at(float(axis.place([0, 1]).mean()))


def _thinned(x: Axis, y: Axis, path: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Without the points that a screen could not tell from their neighbours."""
    cells = [
        np.nan_to_num(400 * axis.place(values) / np.ptp(axis.place([0, 1]))).round()
        for axis, values in zip((x, y), path, strict=True)
    ]
    kept = np.append(True, np.diff(cells).any(axis=0))
    return path[0, kept], path[1, kept]
