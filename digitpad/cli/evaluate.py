"""digitpad eval"""

import math
from typing import Any

from digitpad.api.evaluation import Question, report_on
from digitpad.api.model import run_of
from digitpad.api.report import Report
from digitpad.cli.common import padded, print_json
from digitpad.cli.report import as_text

RATIOS_BY_CLASS = (
    "precision",
    "recall",
    "specificity",
    "f1",
    "f_beta",
    "average_precision",
    "roc_area",
)


def evaluate(
    name: str, source: str, question: Question, against: str | None, transpose: bool, as_json: bool
) -> None:
    run = run_of(name)
    rival = run_of(against) if against else None
    report = report_on(run, rival, source, question, transpose)
    if as_json:
        print_json(**_json_fields(report))
    else:
        print(as_text(report, run.model.title, rival.model.title if rival else ""))


def _json_fields(report: Report) -> dict[str, Any]:
    fields = {name: value for name, value in vars(report).items() if not name.startswith("_")}
    fields["confusion"] = padded(report.confusion, 0)
    for name in RATIOS_BY_CLASS:
        fields[name] = padded(fields[name], math.nan)
    if report.against:
        fields["against"] = report.against | {"difference": padded(report.against.difference, 0)}
    else:
        del fields["against"]
    if not report.one_against_rest:
        del fields["one_against_rest"]
    return fields
