import re
import runpy
from pathlib import Path

from digitpad.lessons.course import LESSONS
from digitpad.lessons.running import scene_of, with_results

ROOT = Path(__file__).parents[2]


def test_the_settings_tables_are_current():
    tables = runpy.run_path(str(ROOT / "packaging" / "make_docs.py"))["settings_tables"]()
    assert (ROOT / "docs" / "models.md").read_text("utf-8").endswith(tables)


def test_the_plans_have_every_lesson_in_order_and_the_example_works():
    page, names = (ROOT / "docs" / "teaching.md").read_text("utf-8"), {}
    assert re.findall(r"^\| `(.+?)`", page, re.MULTILINE) == [*LESSONS]
    exec(re.search("```python(.+?)```", page, re.DOTALL)[1], names)
    figures = scene_of(names["LESSON"], with_results(names["LESSON"], {})).conclude().figures
    assert 0.3 < figures["noisy"] < figures["clean"] - 0.05
