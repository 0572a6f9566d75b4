"""Write the settings tables of docs/models.md. Run it with the Python in .venv."""

from pathlib import Path

from digitpad.files import write_atomically
from digitpad.models.registry import MODELS

DOCS = Path(__file__).resolve().parent.parent / "docs"
MARK = "<!-- From here on, this page is written by packaging/make_docs.py. -->\n"


def settings_tables() -> str:
    specs = {name: spec for model in MODELS for name, spec in model.settings_type.specs().items()}
    lines = ["", "| name | meaning | values |", "| --- | --- | --- |"]
    lines += [f"| `{name}` | {spec.help} | {spec.allowed} |" for name, spec in specs.items()]
    lines += ["", "| kind | preset | its settings |", "| --- | --- | --- |"]
    for model in MODELS:
        for preset in model.presets:
            lines.append(f"| `{model.kind}` | `{preset}` | `{model.preset(preset).as_typed()}` |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    page = DOCS / "models.md"
    prose = page.read_text("utf-8").partition(MARK)[0]
    write_atomically(page, (prose + MARK + settings_tables()).encode())
