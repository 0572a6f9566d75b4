"""The files that the monkey opens. Each is made in its folder when it is first wanted."""

import shutil
from functools import cached_property

from digitpad.data import mnist
from tests.data.forms import ONE_PART, TWO_PARTS
from tests.helpers import SAMPLES, kaggle_csv
from tests.homework.solutions import NEAREST_MEAN, RIGHT, model_with
from tests.paper import filled, in_rows, printed
from tests.shapes import write_shapes

CODE = [NEAREST_MEAN, *RIGHT.values(), model_with(fit="1 / 0"), "def softmax(A): return A"]
FORMS_OF_A_SET = [*ONE_PART.values(), *TWO_PARTS.values()]


class Files:
    def __init__(self, folder, rng):
        self.folder, self.rng, self.count = folder, rng, 0

    def new_path(self):
        self.count += 1
        return self.folder / f"file {self.count}"

    @cached_property
    def saved(self):
        """Sets, projects and models of every version, and a table that is no set."""
        (self.folder / "digits.csv").write_text(kaggle_csv(mnist.train_part()[:60]))
        (self.folder / "bad.csv").write_text("ImageId,Label\n1,2\n")
        write_shapes(self.folder / "shapes.jsonl")
        made = [self.folder / name for name in ("digits.csv", "bad.csv", "shapes.jsonl")]
        copies = shutil.copytree(SAMPLES, self.folder / "samples")  # Save writes to an open project
        return made + sorted([*copies.glob("*.*"), *copies.glob("models-v*/*")])

    @cached_property
    def pictures(self):
        """Among them are rows of digits, a filled form and a damaged file."""
        pages = {
            "three.png": in_rows(["3"]),
            "number.pdf": in_rows(["42"], 30),
            "rows.jpg": in_rows(["01234", "56789"], 44),
            "form.jpg": filled(printed(SAMPLES / "form-v1.pdf", dpi=72), ["00", "1"]),
        }
        for name, page in pages.items():
            page.save(self.folder / name)
        (self.folder / "bad.png").write_text("not a picture")
        return [self.folder / name for name in (*pages, "bad.png")]

    def a_set(self):
        """In one of the forms in which people keep them."""
        (folder := self.new_path()).mkdir()
        return self.rng.choice(FORMS_OF_A_SET)(folder)

    def a_students_file(self):
        """It may be open already, and is then changed under the window."""
        path = self.folder / self.rng.choice(["a.py", "b.py", "answers.txt"])
        path.write_text(self.rng.choice(CODE) if path.suffix == ".py" else "3\n" * 10_000, "utf-8")
        return path

    def anything(self):
        return self.rng.choice([*self.saved, *self.pictures, self.a_students_file()])
