"""Line charts and confusion matrices as SVG, for a notebook, where there is no Qt."""

from collections.abc import Sequence
from html import escape

import numpy as np

from digitpad.charts.chart import Chart, Line

COLOURS = {"text": "#171c26", "muted": "#566072", "positive": "#1f5fb0", "mistake": "#b3261e"}
GRID = "#e6e9ef"
WIDTH, HEIGHT = 400, 290  # of one chart
LEFT, TOP, RIGHT, BOTTOM = 68, 52, 384, 244  # of its plot
LETTER = 7.5  # about the width of one


def _svg(width: float, height: float, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="sans-serif" font-size="13">'
        f'<rect width="{width:g}" height="{height:g}" fill="white"/>{"".join(parts)}</svg>'
    )


def _text(
    x: float, y: float, text: str, anchor: str = "middle", fill: str = "", more: str = ""
) -> str:
    place = f'x="{x:.1f}" y="{y + 4.5:.1f}" text-anchor="{anchor}"'  # y is the text's middle
    return f'<text {place} fill="{fill or COLOURS["text"]}" {more}>{escape(text)}</text>'


def _upright_text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return _text(x, y, text, anchor, more=f'transform="rotate(-90 {x:.1f} {y:.1f})"')


def _polyline(x: Sequence[float], y: Sequence[float], colour: str, more: str = "") -> str:
    points = " ".join(f"{a:.1f},{b:.1f}" for a, b in zip(x, y, strict=True))
    return f'<polyline points="{points}" fill="none" stroke="{colour}" {more}/>'


def line_charts(*charts: Chart) -> str:
    """Side by side."""
    groups = [
        f'<g transform="translate({place * WIDTH})">{"".join(_line_chart(chart))}</g>'
        for place, chart in enumerate(charts)
    ]
    return _svg(len(charts) * WIDTH, HEIGHT, groups)


def _line_chart(chart: Chart) -> list[str]:
    x_span, y_span = chart.span("x"), chart.span("y")
    parts = [
        _text(LEFT, 14, chart.title, "start", more='font-weight="bold" font-size="15"'),
        _text((LEFT + RIGHT) / 2, BOTTOM + 34, chart.x.name),
        _upright_text(12, (TOP + BOTTOM) / 2, chart.y.name),
    ]
    for place, text in chart.x.ticks_between(*x_span, most=6):
        x = float(np.interp(place, x_span, (LEFT, RIGHT)))
        parts += [_polyline([x, x], [TOP, BOTTOM], GRID), _text(x, BOTTOM + 14, text)]
    for place, text in chart.y.ticks_between(*y_span, most=6):
        y = float(np.interp(place, y_span, (BOTTOM, TOP)))
        parts += [_polyline([LEFT, RIGHT], [y, y], GRID), _text(LEFT - 6, y, text, "end")]
    for place, line in enumerate(mark for mark in chart.marks if isinstance(mark, Line)):
        xs = np.interp(chart.x.place(line.x), x_span, (LEFT, RIGHT)).tolist()
        ys = np.interp(chart.y.place(line.y), y_span, (BOTTOM, TOP)).tolist()
        colour, key = COLOURS[line.colour], LEFT + 150 * place
        style = 'stroke-width="2" stroke-dasharray="5 3"' if line.dashed else 'stroke-width="2.5"'
        parts += [
            _polyline(xs, ys, colour, style),
            f'<circle cx="{xs[-1]:.1f}" cy="{ys[-1]:.1f}" r="3.5" fill="{colour}"/>',
            _polyline([key, key + 22], [36, 36], colour, style),
            _text(key + 28, 36, line.name, "start"),
        ]
    return parts


def confusion_matrix(counts: np.ndarray, names: Sequence[str], title: str) -> str:
    """Mistakes have a colour scale of their own, or they would all be white."""
    count, longest = len(names), max(map(len, names))
    side = max(24, LETTER * len(str(counts.max())) + 12, min(60, 200 // count))
    has_long_names = LETTER * longest > side
    left = 36 + LETTER * longest
    top = 56 + (LETTER * longest if has_long_names else 12)
    middle = count * side / 2
    parts = [
        _text(8, 14, title, "start", more='font-weight="bold"'),
        _text(left + middle, 38, "predicted class"),
        _upright_text(14, top + middle, "true class"),
    ]
    for label, name in enumerate(names):
        x, y = left + (label + 0.5) * side, top + (label + 0.5) * side
        above = (
            _upright_text(x, top - 6, name, "start") if has_long_names else _text(x, top - 10, name)
        )
        parts += [above, _text(left - 8, y, name, "end")]
    edges = [step * side for step in range(count + 1)]
    parts += [_polyline([left + e, left + e], [top, top + edges[-1]], GRID) for e in edges]
    parts += [_polyline([left, left + edges[-1]], [top + e, top + e], GRID) for e in edges]
    worst = max(1, counts[~np.eye(count, dtype=bool)].max())
    for row, column in np.argwhere(counts).tolist():
        x, y = left + column * side, top + row * side
        colour = COLOURS["positive" if row == column else "mistake"]
        opacity = 0.18 if row == column else 0.1 + 0.9 * counts[row, column] / worst
        box = f'x="{x:.1f}" y="{y:.1f}" width="{side:.1f}" height="{side:.1f}"'
        ink = "white" if opacity > 0.65 else ""
        parts.append(f'<rect {box} fill="{colour}" fill-opacity="{opacity:.2f}"/>')
        parts.append(_text(x + side / 2, y + side / 2, str(counts[row, column]), fill=ink))
    width = max(left + count * side, LETTER * len(title)) + 16
    return _svg(width, top + count * side + 10, parts)
