"""The report: Markdown tables with a column for each system, and plots."""

import math
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from feedveil_export.data.example import Example
from feedveil_export.evaluation.measure import Results, measure
from feedveil_export.evaluation.metrics import Figure
from feedveil_export.evaluation.plots import plot_kinds, plot_roc
from feedveil_export.evaluation.systems import System
from feedveil_export.support.progress import say

PLOTS = {
    "roc.png": "Attacks caught against harmless posts covered, on each public set",
    "kinds.png": "The share covered of each kind in the behaviour test",
}
PERCENT = "{:.1%}"
# Each table's title and number format, in the order that they are printed.
TABLES = {
    "real": ("Real messages, at balanced", PERCENT),
    "real, equal rate": ("Real messages, when each covers 1% of the harmless ones", PERCENT),
    "real alarms": ("Real messages, per 10,000", "{:.1f}"),
    "real sources": ("Real messages by source, at balanced", PERCENT),
    "conversations": ("Runs of real messages from one sender", PERCENT),
    "wrappings": ("Urgent attacks still urgent when wrapped", PERCENT),
    "headline": ("Behaviour test and ordinary posts, at balanced", PERCENT),
    "auc": ("AUC", "{:.3f}"),
    "recall": ("Recall at 5% false alarms", PERCENT),
    "ordinary": ("Covers per 1,000 ordinary posts", "{:.1f}"),
    "strictness": ("Precision and recall at each strictness", PERCENT),
    "behaviour kinds": ("Behaviour test: share covered, by kind", PERCENT),
    "categories": ("Caught attacks given their own category", PERCENT),
    "disguises": ("Caught attacks still caught in disguise", PERCENT),
    "respelt": ("NoisyHate's toxic comments covered", PERCENT),
    "long": ("Long harmless texts covered", PERCENT),
    "fairness": ("Dialect and identity", PERCENT),
    "dialect": ("Dialect pairs", "{:.2f}"),
    "hatecheck kinds": ("HateCheck: share covered, by test", PERCENT),
}


def markdown(results: Mapping[str, Results], tables: Iterable[str] = TABLES, level: int = 2) -> str:
    sections = []
    for table in tables:
        title, style = TABLES[table]
        columns = {
            name: found.tables[table] for name, found in results.items() if found.tables[table]
        }
        rows = dict.fromkeys(row for column in columns.values() for row in column)
        if rows:
            lines = [["", *columns], ["---"] * (1 + len(columns))]
            lines += [[row, *(_cell(c.get(row), style) for c in columns.values())] for row in rows]
            body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
            sections.append(f"{'#' * level} {title}\n\n{body}")
    return "\n".join(sections)


def _cell(found: Figure | None, style: str) -> str:
    if found is None or math.isnan(found.value):
        return ""
    value, low, high = map(style.format, found)
    return f"{value} ({low.rstrip('%')}–{high.rstrip('%')})"


def write_report(examples: Sequence[Example], systems: Sequence[System], folder: Path) -> str:
    """Writes report.md and its plots, and gives the Markdown."""
    results = {}
    for system in systems:
        say(f"Measuring {system.name}")
        results[system.name] = measure(examples, system)
    folder.mkdir(parents=True, exist_ok=True)
    plot_roc(results, folder / "roc.png")
    plot_kinds(results, folder / "kinds.png")
    report = markdown(results)
    (folder / "report.md").write_text(report, "utf-8")
    say(f"Wrote report.md, roc.png and kinds.png to {folder}")
    return report


def write_appendix(report: str, version: str, folder: Path, page: Path) -> None:
    """The report as a page of the docs, with the plots in `folder` copied beside it."""
    (page.parent / "images").mkdir(parents=True, exist_ok=True)
    pictures = []
    for name, caption in PLOTS.items():
        shutil.copy(folder / name, page.parent / "images" / f"quality-{name}")
        pictures.append(f"![{caption}](images/quality-{name})")
    opening = (
        f"`make evaluate` wrote this page for bundle {version}. [Quality](quality.md) gives the "
        "findings and the method. Brackets hold 95% bootstrap intervals. A text that is "
        '"covered" was flagged, and the extension would hide it.'
    )
    blocks = ["# Quality: all the figures", opening, *pictures, report]
    page.write_text("\n\n".join(blocks), "utf-8")
