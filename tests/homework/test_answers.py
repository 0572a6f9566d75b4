import json

import numpy as np
import pytest

from digitpad.__main__ import main
from digitpad.data import mnist
from digitpad.data.classes import Classes
from digitpad.homework.answer_file import AnswerTable, rows_in

COUNT = 40
RNG = np.random.default_rng(0)
P = RNG.dirichlet(np.ones(10), COUNT)
ANSWERS, ORDER = P.argmax(axis=1), RNG.permutation(COUNT)


def table(rows, header="", separator=","):
    return header + "".join(separator.join(map(str, row)) + "\n" for row in rows)


KAGGLE = table(enumerate(ANSWERS, 1), "ImageId,Label\n")
DIGIT_NAMES = ",".join("0123456789")
FILES = {
    "Kaggle": KAGGLE,
    "one column": table(ANSWERS[:, None]),
    "numpy's savetxt": table([f"{answer:.18e}"] for answer in ANSWERS),
    "shuffled ids": table(((row + 1, ANSWERS[row]) for row in ORDER), "ImageId,Label\n"),
    "pandas with its index": table(enumerate(ANSWERS), ",0\n"),
    "from Excel": "\ufeffMy answers\r\n\r\n"
    + KAGGLE.upper().replace(",", ";").replace("\n", "\r\n\r\n"),
    "tabs, columns swapped": table(zip(ANSWERS, range(COUNT), strict=True), "label\tid\n", "\t"),
    "beside the truth": table(((0, answer) for answer in ANSWERS), "true,prediction\n"),
    "with remarks": table(((f"{a:.0E}", "sure") for a in ANSWERS), "Label,Remark\n"),
    "probabilities": table(P),
    "probabilities p9 to p0": table(P[:, ::-1], ",".join(f"p{9 - k}" for k in range(10)) + "\n"),
    "probabilities with names": table(P[:, ::-1], DIGIT_NAMES[::-1] + "\n"),
    "probabilities with ids": table(([n, *p] for n, p in enumerate(P, 1)), f"id,{DIGIT_NAMES}\n"),
    "decimal commas": table(P, separator=";").replace(".", ","),
}


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    part = mnist.test_part()[:COUNT]
    np.savez("few.npz", images=part.images, labels=part.labels)

    def run(text, code=0, data="few.npz"):
        (tmp_path / "answers.csv").write_bytes(text.encode())
        assert main(["eval", "answers.csv", "--data", data, "--json"]) == code
        printed = capsys.readouterr()
        return printed.err if code else json.loads(printed.out)

    return run


@pytest.mark.parametrize("name", FILES)
def test_answers_as_users_save_them_give_the_same_matrix(evaluate, name):
    expected = np.zeros((10, 10), int)
    np.add.at(expected, (mnist.test_part().labels[:COUNT], ANSWERS), 1)
    report = evaluate(FILES[name])
    assert report["confusion"] == expected.tolist()
    worst = report["mistakes"][0]
    has_probabilities = "probabilities" in name or "decimal" in name
    assert worst["probability"] == pytest.approx(
        P[worst["index"]].max() if has_probabilities else 1
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(ANSWERS[1:, None]), "39 answers, but the test part of few.npz has 40"),
        (KAGGLE.replace("\n2,", "\n1,"), "row 3: the ids must be 1 to 40, each once"),
        (table([[12], *ANSWERS[1:, None]]), "row 1: '12' is an unknown label"),
        (table(P / 2), "sum to 0.5"),
        (table([[np.nan] * 10, *P[1:]][::-1]), "row 40: 'nan' is not a probability"),
        (table(P[:, :3]), "3 columns"),
        (table([f"tensor({answer})"] for answer in ANSWERS), "is neither a label nor a number"),
        (table(([0, *p] for p in P), f"label,{DIGIT_NAMES}\n"), "If it holds the true labels"),
        (table(((a, "seven") for a in ANSWERS), "true,prediction\n"), "'seven' is an unknown"),
        (table(((a, "seven") for a in ANSWERS), "true,output\n"), "2 columns"),
        (table([np.tile(ANSWERS, 20)]), "not a table of answers"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_bad_table_is_refused_with_the_cause(evaluate, text, cause):
    assert cause in evaluate(text, code=2)


def test_a_class_that_a_spreadsheet_keeps_from_being_a_formula_is_read(tmp_path):
    (path := tmp_path / "answers.csv").write_text("prediction\n'=\n'+\n")
    answers = AnswerTable(path, rows_in(path), Classes(("+", "="), are_digits=False), 2)
    assert answers.answers("signs").labels.tolist() == [1, 0]


def test_mnist_is_the_usual_set_and_kaggles_own_is_explained(evaluate):
    labels = mnist.test_part().labels
    assert evaluate(table(enumerate(labels, 1), "ImageId,Label\n"), data="mnist")["accuracy"] == 1
    assert "no public labels" in evaluate("3\n" * 28_000, code=2, data="mnist")
