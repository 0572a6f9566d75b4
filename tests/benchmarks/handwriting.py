"""Pictures, doubt about non-digits, and the time for a large photo.

python -m tests.benchmarks.handwriting DRAWINGS_FILE PICTURE_FOLDER...
"""

import json
import sys
import time
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from digitpad.api.data import examples_to_test
from digitpad.api.model import run_of
from digitpad.data.sources import Options
from digitpad.explain.familiarity import unfamiliar
from digitpad.ink.drawing import Stroke
from digitpad.ink.normalise import seen_by_models
from digitpad.ink.number import digits_in, text_of
from digitpad.ink.picture.reading import read_picture
from digitpad.models.answers import answer_to, scores_in_chunks
from tests.photos import DOODLES, doodle, ink, photo


def seconds(work):
    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return np.median([once() for _ in range(3)])


def time_a_large_photo():
    file = BytesIO()
    photo(ink("7", (2000, 1500), 700, (700, 400), 14)).resize((8000, 6000)).save(
        file, "JPEG", quality=92
    )
    ours = seconds(lambda: read_picture(file.getvalue(), "photo"))
    peer = seconds(lambda: Image.open(BytesIO(file.getvalue())).load())
    print(f"48-megapixel JPEG: {ours:.2f} s, {ours / peer:.1f}× Pillow's time to decode it")


def read_numbers(path, rng, count=100):
    """Five of a writer's digits side by side, as strokes and as a made-up photo."""
    records, model = [*map(json.loads, Path(path).read_text().splitlines())], run_of("cnn").model
    right = {"strokes": 0, "photos": 0}
    for start in rng.integers(len(records) - 5, size=count):
        lines, left, five = [], 60, records[start : start + 5]
        for record in five:
            strokes = [np.array(points, float) for points in record["strokes"]]
            points = np.concatenate(strokes)
            scale = rng.uniform(60, 75) / np.ptp(points, axis=0).max()
            corner = np.array([left, rng.uniform(245, 255)])
            lines += [(stroke - points.min(axis=0)) * scale + corner for stroke in strokes]
            left += scale * np.ptp(points[:, 0]) + rng.uniform(10, 30)
        page = Image.new("L", (800, 600))
        for line in lines:
            ImageDraw.Draw(page).line([*map(tuple, line), tuple(line[-1])], 255, 3, joint="curve")
        file = BytesIO()
        shadow = 0.7 + 0.3 * np.tanh((np.indices((600, 800))[1] - rng.uniform(0, 600)) / 50)
        photo(0.5 * np.array(page) / 255, light=shadow).save(file, "JPEG")
        found = {
            "strokes": digits_in([*map(Stroke, lines)]),
            "photos": read_picture(file.getvalue(), "").digits,
        }
        for form, digits in found.items():
            text = text_of(digits, [answer_to(model, digit.image).digit for digit in digits])
            right[form] += text == "".join(str(record["label"]) for record in five)
    print(f"five-digit numbers read exactly, of {count}: {right}")


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    flagged = {
        name: unfamiliar(
            np.stack([seen_by_models(doodle(name, rng)).ravel() for _ in range(50)])
        ).mean()
        for name in DOODLES
    }
    print(
        f"doodles flagged: {np.mean([*flagged.values()]):.1%};",
        *(f"{n} {s:.0%}" for n, s in flagged.items()),
    )
    for source in sys.argv[1:]:
        examples = examples_to_test(source, Options())[0]
        scores = np.concatenate([*scores_in_chunks(run_of("cnn").model, examples.images)])
        right, doubted = (
            (scores.argmax(axis=1) == examples.labels).sum(),
            unfamiliar(examples.images).mean(),
        )
        print(f"{source}: the CNN reads {right} of {len(examples)}; {doubted:.1%} flagged")
    read_numbers(sys.argv[1], rng)
    time_a_large_photo()
