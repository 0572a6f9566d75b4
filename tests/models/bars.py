"""An easy set with any number of classes."""

from string import ascii_uppercase

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.examples import Dataset, Examples


def bars(class_count):
    """Noisy images, in which each class is a bar in a row of its own."""
    labels = np.arange(600) % class_count
    images = np.random.default_rng(0).integers(60, size=(600, 28, 28), dtype=np.uint8)
    images[np.arange(600), 1 + labels * (26 // class_count), 4:24] = 255
    examples = Examples(images.reshape(-1, 784), labels, class_count=class_count)
    classes = Classes(tuple(ascii_uppercase[:class_count]), are_digits=False)
    return Dataset("bars", examples[78:], examples[:78], classes)
