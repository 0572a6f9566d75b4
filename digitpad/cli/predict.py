"""digitpad predict"""

from pathlib import Path

import numpy as np

from digitpad.cli.common import find_model, print_json, scores_with_progress
from digitpad.data import drawings, sources
from digitpad.ink import Pixels


def predict(name: str, files: list[str], as_json: bool) -> None:
    model = find_model(name)
    # Read them all first, so that a bad file gives an error and not half a result.
    for file, images in [(file, _images_in(file)) for file in files]:
        for index, scores in enumerate(scores_with_progress(model, images)):
            answer = model.answer_from(scores) if images[index].any() else None
            if as_json:
                print_json(
                    file=file,
                    index=index,
                    digit=answer.digit if answer else None,
                    probabilities=answer.probabilities.tolist() if answer else None,
                    unfamiliar=None,  # not judged
                )
            else:
                reading = f"{answer.digit} ({answer.support})" if answer else "blank"
                print(f"{file}, drawing {index + 1}: {reading}")


def _images_in(file: str) -> Pixels:
    if sources.is_dataset(file):
        return sources.for_evaluating(file).images
    return np.stack([entry.image for entry in drawings.read_entries(Path(file))])
