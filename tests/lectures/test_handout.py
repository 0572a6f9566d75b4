import os
import shutil
import subprocess
import sys

import numpy as np
import pypdfium2

from digitpad.__main__ import main
from tests.helpers import SAMPLES

TALK = SAMPLES / "lecture-v1" / "talk.md"


def test_a_handout_has_a_page_of_real_text_for_each_step_and_needs_no_display(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    subprocess.run(
        [sys.executable, "-m", "digitpad", "lecture", TALK, "--handout", tmp_path / "a.pdf"],
        env={name: text for name, text in os.environ.items() if name not in unset},
        check=True,
    )
    pdf = pypdfium2.PdfDocument(tmp_path / "a.pdf")
    texts = [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]
    expected = ["A short talk", "into probabilities", "r = 1.2", "Old slide 2", "Old slide 3"]
    expected += ["must add up to 1", "10,000 test"]
    assert [words in text for words, text in zip(expected, texts, strict=True)] == [True] * 7
    assert "Lagrange multipliers: Where" in texts[2]
    assert "The minimum is f = " in texts[2]
    assert "Say hello" not in texts[0]
    disc = np.asarray(pdf[1].render().to_pil().convert("RGB")) == (0xC2, 0x41, 0x0C)
    assert disc.all(axis=2).sum() > 10_000


def test_a_handout_never_replaces_a_file_of_the_lecture(tmp_path, capsys):
    folder = shutil.copytree(TALK.parent, tmp_path / "talk")
    slides = folder / "old slides.pdf"
    assert main(["lecture", str(folder / TALK.name), "--handout", str(slides)]) == 2
    assert "is part of a lecture" in capsys.readouterr().err
    assert slides.read_bytes() == (TALK.parent / slides.name).read_bytes()
