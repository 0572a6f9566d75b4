"""digitpad predict"""

from pathlib import Path

from digitpad.cli.common import find_run, print_json, scores_with_progress
from digitpad.cli.data import for_evaluating
from digitpad.data import sources
from digitpad.data.classes import Classes
from digitpad.data.readers import drawings, pictures
from digitpad.errors import InputError
from digitpad.explain.familiarity import unfamiliar
from digitpad.ink import Pixels
from digitpad.ink.number import Digit, text_of
from digitpad.ink.picture import is_picture
from digitpad.models.answers import answer_from, answer_to
from digitpad.models.base import AnyModel


def predict(name: str, files: list[str], transpose: bool, as_json: bool) -> None:
    run = find_run(name)
    model, classes = run.model, run.history.classes
    # Read them all first, so that a bad file gives an error and not half a result.
    for file, images in [(file, _images_in(file, classes, transpose)) for file in files]:
        odd = unfamiliar(images).tolist() if classes.are_digits else [False] * len(images)
        for index, scores in enumerate(scores_with_progress(model, images)):
            answer = answer_from(model, scores) if images[index].any() else None
            if as_json:
                print_json(
                    file=file,
                    index=index,
                    digit=answer.digit if answer else None,
                    name=classes[answer.digit] if answer else None,
                    probabilities=answer.probabilities.tolist() if answer else None,
                    unfamiliar=odd[index],
                )
            else:
                reading = f"{classes[answer.digit]} ({answer.support})" if answer else "blank"
                doubt = ", but it doesn't look like a digit" if odd[index] else ""
                print(f"{file}, drawing {index + 1}: {reading}{doubt}")


def predict_numbers(name: str, files: list[str], as_json: bool) -> None:
    model = find_run(name).model
    for file, numbers in [(file, _numbers_in(file)) for file in files]:
        for index, digits in enumerate(numbers):
            fields = _read_number(model, digits)
            if as_json:
                print_json(file=file, index=index, **fields)
            else:
                text = " / ".join(str(fields["text"]).split()) or "blank"
                print(f"{file}, drawing {index + 1}: {text}")


def _read_number(model: AnyModel, digits: list[Digit]) -> dict[str, object]:
    answers = [answer for digit in digits if (answer := answer_to(model, digit.image))]
    only = answers[0] if len(answers) == 1 else None
    return {
        "text": text_of(digits, [answer.digit for answer in answers]),
        "digit": only.digit if only else None,
        "probabilities": only.probabilities.tolist() if only else None,
        "unfamiliar": any(unfamiliar(digit.image.reshape(1, -1))[0] for digit in digits),
    }


def _images_in(file: str, classes: Classes, transpose: bool) -> Pixels:
    if is_picture(Path(file)):
        return pictures.read_image(Path(file), classes.are_digits)[None]
    options = sources.Options(transpose, classes.are_digits, labelled=False)
    return for_evaluating(file, options)[0].images


def _numbers_in(file: str) -> list[list[Digit]]:
    if not (is_picture(Path(file)) or sources.holds_drawings(Path(file))):
        raise InputError(
            f"{file} is a set of single digits; --number takes pictures and drawings files."
        )
    return (
        [pictures.read_number(Path(file))]
        if is_picture(Path(file))
        else drawings.read_numbers(Path(file))
    )
