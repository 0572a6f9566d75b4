import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_settings_tables_are_current():
    tables = runpy.run_path(str(ROOT / "packaging" / "make_docs.py"))["settings_tables"]()
    assert (ROOT / "docs" / "models.md").read_text("utf-8").endswith(tables)
