"""Lectures as teachers write them."""

import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.__main__ import main
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.normalise import seen_by_models
from digitpad.lectures.bookmark import Bookmark, options_for
from digitpad.lectures.commands import lesson_command, read_command
from digitpad.lectures.files import read_faultless, write_lecture
from digitpad.lectures.lecture import Lecture
from digitpad.lectures.step import live_block
from digitpad.lessons.course import LESSONS
from digitpad.lessons.lesson import Dragged
from tests.helpers import SAMPLES

TALK = SAMPLES / "lecture-v1" / "talk.md"
STEPS = [
    ("slide", "A short talk"),
    ("slide", "Softmax"),
    ("lesson", LESSONS["lagrange"].full_title),
    ("pdf", "Old slide 2"),
    ("pdf", "Old slide 3"),
    ("question", "What do ten equal scores give?"),
    ("view", "Finding the 8s"),
]


@pytest.fixture
def talk(tmp_path):
    return shutil.copytree(TALK.parent, tmp_path / "talk") / TALK.name


def listed(path, capsys):
    assert main(["lecture", str(path), "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["index"] for line in lines] == [*range(len(lines))]
    return [(line["kind"], line["title"]) for line in lines]


def test_the_sample_opens_whole(capsys):
    assert listed(TALK, capsys) == STEPS
    title, slide, lesson, _, _, question, view = read_faultless(TALK).steps
    assert (title.notes, slide.pauses, slide.files) == ("Say hello.", 1, ["figures/disc.png"])
    assert lesson.content.changes == {"radius": 1.2, "angle": 0.5}
    assert [(each.text, each.is_right) for each in question.content.choices] == [
        ("Nothing", False),
        ("10% each", True),
    ]
    assert "add up" in question.content.explanation
    assert view.content.options["threshold"] == 0.2


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n---\n\n", "\n---\n"),
        lambda text: text.replace("---", "-----  "),
        lambda text: text.replace("---", "---\n\n---") + "\n---\n",
        lambda text: "---\ntitle: A talk\nmarp: true\n---\n" + text.partition("\n")[2],
        lambda text: "---\n" + text.partition("\n")[2],
        lambda text: "<!-- Copyright, and so on. -->\n\n---\n" + text.partition("\n")[2],
        lambda text: text.replace("```digitpad\nl", "``` Digitpad\n\n  L").replace("lagr", "Lagr"),
        lambda text: text.replace("radius=1.2 ", "Radius = 1.20\n").replace("view ev", "VIEW Ev"),
        lambda text: text.replace("- [x]", "- [X]").replace("- [", "* ["),
        lambda text: text.replace("- [ ]", "1. [ ]").replace("- [x]", "\n2. [x]"),
        lambda text: text.replace('"old slides.pdf" 2-3', "old slides.pdf 2 – 3"),
        lambda text: text.replace("figures/disc", ".\\figures\\disc"),
        lambda text: text.replace("Say hello.", "Say hello.\n\n---\n\n- [x] not a question"),
        lambda text: text.replace(". . .", "```yaml\n---\n```"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_steps(talk, capsys, change):
    talk.write_bytes(change(talk.read_text("utf-8")).encode())
    assert listed(talk, capsys) == STEPS


@pytest.mark.parametrize(
    ("step", "line", "cause"),
    [
        (live_block("lesson sofmax"), 2, "no lesson 'sofmax'"),
        (live_block("\nlesson neighbours k=4"), 3, "k cannot be '4'"),
        (live_block("lesson threshold threshold=nan"), 2, "from 0 to 1"),
        (live_block("lesson softmax shift"), 2, "CONTROL=VALUE"),
        (live_block("import os"), 2, "lesson, pdf or view"),
        (live_block(""), 2, "lesson, pdf or view"),
        (live_block("lesson softmax\nlesson linear"), 2, "one command"),
        (live_block("lesson softmax") + "\n" + live_block("view predict"), 4, "one digitpad"),
        (live_block("view nowhere"), 2, "needs a tab"),
        (live_block("view evaluate model=svm"), 2, "model cannot be 'svm'"),
        (live_block("view predict cells=AAAA"), 2, "cells cannot be"),
        (live_block("pdf none.pdf"), 2, "none.pdf cannot be read"),
        (live_block("pdf old slides.pdf 3-9"), 2, "has 4 pages"),
        (live_block("pdf old slides.pdf 3-2"), 2, "go upwards"),
        (live_block("pdf figures/disc.png"), 2, "is not a PDF"),
        (live_block("pdf https://example.org/a.pdf"), 2, "fetches nothing"),
        ("Text\nand ![](https://example.org/a.png)", 2, "fetches nothing"),
        ("![](../secret.png)", 1, "not in the lecture's folder"),
        ("![](C:/a.png)", 1, "not in the lecture's folder"),
        ("![](<old slides.pdf>)", 1, "is not a PNG"),
        ("![](my picture.png)", 1, "has spaces"),
        ("One\ntwo $\\frac{a}{b$", 2, "braces"),
        ("$$\\frak{a} + \\nonsense$$", 1, "unknown command \\nonsense"),
        ("$\\frac{a}$", 1, "incomplete"),
        ("Text\n\n$$ a = b\n\nMore", 3, "no $$"),
        ("Text\n\n<!-- a note", 3, "no -->"),
        ("Text\n\n```python\nx = 1", 3, "no ```"),
        ("<!-- no end\n\n---\n\n# Next\n\n<!-- a note -->", 1, "no -->"),
        ("The score $a_k is large", 1, "a $ at each end"),
        ("$$a \\pause b$$", 1, "does not begin a row"),
        ("- [x] alone", 1, "from 2 to 8"),
        ("- [x] one\n- two", 1, "Every choice"),
        ("x" * 30_000, 1, "over the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_names_its_line(talk, capsys, step, line, cause):
    talk.write_text(f"# Title\n\n---\n\n{step}\n", "utf-8")
    assert main(["lecture", str(talk), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert f"talk.md, line {4 + line}: " in err
    assert cause in err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        ("é".encode("latin-1"), "not UTF-8"),
        (b"<!-- digitpad lecture, version 2 -->\n# A", "newer digitpad"),
        (b"a\n---\n" * 1001, "1,000 steps"),
        (b"a " * 600_000, "1,000,000 characters"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_a_lecture_is_refused(talk, capsys, content, cause):
    talk.write_bytes(content)
    assert main(["lecture", str(talk), "--json"]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("opening", ["<!-- a note", "```python", "$$ a"])
def test_something_left_open_swallows_no_later_step(opening):
    steps = Lecture(TALK.read_text("utf-8").replace("# Softmax", f"# Softmax\n\n{opening}\n")).steps
    assert [step.title for step in steps if "old slides" not in step.source] == [
        title for kind, title in STEPS if kind != "pdf"
    ]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("| a | b |\n|-|-|\n| $p(y|x)$ | $10 |", "a b p(y|x) $10"),
        (r"\(\lambda^2\) and $\frac{1}{t + 1}$ in \[1\]", "λ² and 1/(t + 1) in [1]"),
        ("\\begin{align}\na &= b \\label{one} \\\\[4pt]\n&= c\n\\end{align}", "a = b = c"),
        ("$a_k = -0.68$", "aₖ = −0.68"),
        (r"$$\text{if $x$ is}$$", "if x is"),
    ],
)
def test_latex_as_people_write_it(source, text):
    [step] = Lecture(source).steps
    assert (step.problem, step.text.replace(" ", "")) == ("", text.replace(" ", ""))


def test_what_follows_a_pause_or_the_choices_waits():
    rows = r"$$\begin{aligned} a &= b \\ \pause &= c \end{aligned}$$"
    slide, question = Lecture(
        f"- a\n. . .\n- b\n\n{rows}\n\n![](a.png)\n---\n"
        "![](b.png)\n\n- [x] a\n- [ ] b\n\n![](c.png)"
    ).sections
    assert (slide.pauses, slide.pictures[0].pauses) == (2, 2)
    assert [picture.pauses for picture in question.pictures] == [0, 1]


def test_html_and_prices_stay_text():
    [step] = Lecture('# <i>A</i>\n\n<img src="/etc/a.png"> costs $5 and $10').steps
    assert (step.title, step.problem, step.pictures) == ("<i>A</i>", "", ())
    assert step.parts == ("<p>&lt;img src=&quot;/etc/a.png&quot;&gt; costs $5 and $10</p>",)


@given(st.permutations(range(len(STEPS))))
def test_any_order_of_steps_is_written_and_read_back(order):
    lecture = read_faultless(TALK)
    moved = lecture.with_sources([lecture.sources[place] for place in order])
    assert [(step.kind, step.title) for step in moved.steps] == [STEPS[place] for place in order]
    assert ("2-3" in moved.text) == (order.index(4) == order.index(3) + 1)


PIECES = ["#", "# a", "---", "```", "```digitpad", "lesson softmax", "view", "pdf", "$", "$$", "x^"]
PIECES += ["- [x]", "- [ ]", "- [ ] a", "-", "<!--", "-->", ". . .", "![](", ")", "|a|", "|-|", ""]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["\n", " ", "\n  "]))))
def test_no_text_makes_the_reader_fail(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    for step in Lecture(text).steps:
        assert step.title
        assert text.split("\n")[step.line - 1] == step.source.split("\n")[0]


def test_every_setting_of_every_lesson_is_written_and_read_back():
    for lesson in LESSONS.values():
        for name, control in lesson.controls.items():
            for value in [control.default] if isinstance(control, Dragged) else control.values:
                values = lesson.defaults | {name: value, "seed": 3}
                assert read_command(lesson_command(lesson, values)).values == values


def test_a_bookmark_keeps_its_drawing():
    rng = np.random.default_rng(0)
    stroke, picture = Stroke(rng.integers(2800, size=(9, 2)) / 100, 3), rng.integers(256, size=784)
    picture = picture.astype(np.uint8).reshape(28, 28)
    for drawing in Drawing((stroke,)), Drawing((stroke,), picture), Drawing.of_digit(picture):
        options = {"data": 'Anna\'s "best" = set'} | options_for(drawing)
        read = read_command(Bookmark("data", "browse", options).command)
        assert read.options["data"] == options["data"]
        assert np.array_equal(seen_by_models(read.drawing), seen_by_models(drawing))


def test_saving_elsewhere_takes_the_files_along_and_replaces_none(tmp_path):
    write_lecture(read_faultless(TALK), tmp_path / "copy.md")
    assert read_faultless(tmp_path / "copy.md").text == TALK.read_text("utf-8")
    (tmp_path / "old slides.pdf").write_text("something else")
    with pytest.raises(ValueError, match="another file"):
        write_lecture(read_faultless(TALK), tmp_path / "again.md")
    assert (tmp_path / "old slides.pdf").read_text() == "something else"
