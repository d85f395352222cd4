"""Running the chosen parts of the study, one after another on one core."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

import click
import torch
from threadpoolctl import threadpool_limits

from feedveil.bundle import SHIPPED_BUNDLE, load_bundle
from feedveil.text import terminal_safe
from feedveil_study.command import COMMON, PAPERS, TRIALS
from feedveil_study.comparison import compare
from feedveil_study.data import common_split
from feedveil_study.findings import Finding, Table
from feedveil_study.own_file import OwnFile
from feedveil_study.paper import Paper
from feedveil_study.publishing import fill_page, write_findings
from feedveil_study.stages import Costs, recording_costs


def load_paper(number: str) -> Paper:
    return import_module(f"{__package__}.{PAPERS[number]}").PAPER


def _load(part: str, own: OwnFile | None) -> tuple[str, Callable[[], Sequence[Finding]]]:
    """Its title, and its work. All its imports are done, so that their threads can be limited."""
    if part == TRIALS:
        from feedveil_export.data.corpus import load_corpus
        from feedveil_study.trials.experiment import run_trials

        return "Trials on the bundle", lambda: run_trials(load_bundle(SHIPPED_BUNDLE), load_corpus)
    if part == COMMON:
        papers = {number: load_paper(number) for number in PAPERS}
        split = own.export_split() if own else common_split()
        return "Every system on one split", lambda: compare(papers, *split)
    paper = load_paper(part)
    return paper.title, lambda: paper.run(own)


def _cost_table(costs: dict[str, Costs]) -> Table:
    # A stage that two parts share is run once.
    every = {stage: seconds for part in costs.values() for stage, seconds in part.items()}
    minutes = [f"{sum(part.values()) / 60:.1f}" for part in [*costs.values(), every]]
    return Table("cost", "Minutes of one core, from an empty cache.", [*costs, "all"], [minutes])


def run_parts(
    parts: Sequence[str], own: OwnFile | None, out: Path, pages: Sequence[Path], whole: bool
) -> None:
    def publish(name: str, title: str, findings: Sequence[Finding], pages: Sequence[Path]) -> None:
        write_findings(title, findings, out / f"{name}.md")
        for page in pages:
            fill_page(page, findings)
        tables = (finding.markdown() for finding in findings if isinstance(finding, Table))
        for line in "\n\n".join([f"# {title}", *tables, ""]).splitlines():
            click.echo(terminal_safe(line))

    # With one thread, processor time is a fair measure of speed.
    torch.set_num_threads(1)
    costs = {}
    for part in parts:
        title, work = _load(part, own)
        with threadpool_limits(1), recording_costs() as costs[part]:
            findings = work()
        publish(part, title, findings, pages)
    publish("cost", "Cost", [_cost_table(costs)], pages if whole else ())
    click.echo(f"The tables and pictures are in {terminal_safe(str(out))}.")
