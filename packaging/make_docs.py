"""Write the settings tables of docs/models.md. Run it with the Python in .venv."""

from collections.abc import Iterable
from pathlib import Path

from digitpad.files import write_atomically
from digitpad.models.base import AnyModel
from digitpad.models.registry import MODELS
from digitpad.models.settings import Settings
from digitpad.models.specs import as_text

DOCS = Path(__file__).resolve().parent.parent / "docs"
MARK = "<!-- From here on, this page is written by packaging/make_docs.py. -->\n"
SPECS = {name: spec for model in MODELS for name, spec in model.settings_type.specs().items()}
SHARED = Settings.specs()


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def presets_of(model: type[AnyModel]) -> str:
    """The model's own settings, and those shared ones that one of its presets changes."""
    presets, usual = [*map(model.preset, model.presets)], Settings()
    rows = [
        [f"`{name}`", *(as_text(getattr(preset, name)) for preset in presets)]
        for name, spec in model.settings_type.specs().items()
        if not spec.by_hand
        and (name not in SHARED or any(getattr(p, name) != getattr(usual, name) for p in presets))
    ]
    return table([model.title, *(f"`{name}`" for name in model.presets)], rows)


def meaning(name: str) -> list[str]:
    spec = SPECS[name]
    in_train = "" if spec.by_hand else f" ({spec.label})"
    return [f"`{name}`{in_train}", spec.help, spec.allowed]


def settings_tables() -> str:
    ordinary = [name for name, spec in SPECS.items() if not spec.by_hand]
    header, usual = ["name", "meaning", "values"], Settings()
    shared = [[*meaning(n), as_text(getattr(usual, n))] for n in ordinary if n in SHARED]
    parts = [
        *map(presets_of, MODELS),
        "## Settings\n",
        "Every kind has these. Each has its default, unless a preset above changes it. Its label\n"
        "in Train is in brackets.\n",
        table([*header, "default"], shared),
        "The tables of [presets](#presets) show which kinds have the following.\n",
        table(header, (meaning(name) for name in ordinary if name not in SHARED)),
        "The next settings record stops and changes of learning rate during a run, so that a\n"
        "command can repeat it. They count examples, including repeats, and are not in Train's\n"
        "form.\n",
        table(header, (meaning(name) for name in SPECS if name not in ordinary)),
    ]
    return "".join(f"\n{part}" for part in parts)


if __name__ == "__main__":
    page = DOCS / "models.md"
    prose = page.read_text("utf-8").partition(MARK)[0]
    write_atomically(page, (prose + MARK + settings_tables()).encode())
