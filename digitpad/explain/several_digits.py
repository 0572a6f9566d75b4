"""Whether strokes that are being read as one digit look more like a number."""

from collections.abc import Sequence

import numpy as np

from digitpad.explain.familiarity import unfamiliar
from digitpad.ink.drawing import Stroke
from digitpad.ink.number import digits_in

LEAST_HEIGHT = 0.5  # of the tallest; anything shorter is more likely a stray part of a digit
# Of that height. Of MNIST's training digits that fall into two parts, 95% have a narrower gap.
LEAST_GAP = 0.19


def digits_to_offer(strokes: Sequence[Stroke], is_familiar: bool) -> int:
    """How many digits the strokes make, or 0 unless there are several and they look like digits.

    `is_familiar` says whether all the ink together looks like one digit.
    """
    digits = digits_in(strokes) if len(strokes) > 1 else []
    if len(digits) <= len({digit.line for digit in digits}):  # none stand side by side
        return 0
    heights = [digit.box[3] - digit.box[1] for digit in digits]
    if min(heights) < LEAST_HEIGHT * max(heights):
        return 0
    gap = digits[1].box[0] - digits[0].box[2]
    if is_familiar and len(digits) == 2 and gap < LEAST_GAP * max(heights):
        return 0
    strange = unfamiliar(np.stack([digit.image.ravel() for digit in digits]))
    return len(digits) if strange.mean() <= 0.5 else 0
