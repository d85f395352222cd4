"""`feedveil study`. Imports wait until it runs: they are slow."""

from pathlib import Path

import click

# Each paper's number, and the module that holds its `PAPER`.
PAPERS = {
    "000": "vote",
    "001": "ann_drl",
    "002": "six_class",
    "003": "cnn_forest",
    "004": "bully_lda",
}
COMMON, TRIALS = "common", "trials"

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--paper",
    "parts",
    multiple=True,
    type=click.Choice([*PAPERS, COMMON, TRIALS], case_sensitive=False),
    help="Run only this part: a paper, the table of all systems, or the trials on the bundle.",
)
@click.option("--data", type=_EXISTING_FILE, help="Your own labelled file, in place of our sets.")
@click.option("--text-column", metavar="NAME", help="The column of --data that holds the text.")
@click.option("--label-column", metavar="NAME", help="The column of --data that holds the label.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/study",
    show_default=True,
)
@click.option(
    "--page",
    "pages",
    multiple=True,
    type=_EXISTING_FILE,
    help="Also refresh the tables and plots that this page has a place for. Can be repeated.",
)
def study(
    parts: tuple[str, ...],
    data: Path | None,
    text_column: str | None,
    label_column: str | None,
    out: Path,
    pages: tuple[Path, ...],
) -> None:
    """Train and measure the systems of the five papers."""
    if data and (pages or TRIALS in parts):
        raise click.UsageError("--page and the trials are for the public sets: leave out --data.")
    if not data and (text_column or label_column):
        raise click.UsageError("--text-column and --label-column need --data.")

    from feedveil_study.own_file import OwnFile

    chosen = list(dict.fromkeys(parts)) or [*PAPERS, COMMON, *[TRIALS] * (not data)]
    own = OwnFile(data, text_column, label_column) if data else None
    if own:
        # Now, so that a mistake in the file does not end the run an hour in.
        own.check(binary=chosen != ["002"], multiclass="002" in chosen)
    out.mkdir(parents=True, exist_ok=True)

    from feedveil_study.parts import run_parts

    run_parts(chosen, own, out, pages, whole=not parts)
