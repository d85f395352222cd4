"""`feedveil export`, `teacher` and `evaluate`. Imports wait until a command runs: they are slow."""

from pathlib import Path

import click

from feedveil.bundle import SHIPPED_BUNDLE, load_bundle
from feedveil_export.recipe import Recipe

_FILE = click.Path(dir_okay=False, path_type=Path)
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)

_scores = click.option("--scores", type=_FILE, help="A teacher's file, in place of the stored one.")
_leave_out = click.option(
    "--leave-out", multiple=True, metavar="SET", help="Do not train on this set."
)
_open_only = click.option("--open-only", is_flag=True, help="Train on openly licensed sets only.")


def _left_out(names: tuple[str, ...], open_only: bool) -> list[str]:
    from feedveil_export.data.corpus import sources_with_closed_licences
    from feedveil_export.data.public import SOURCES

    if unknown := set(names) - (SOURCES.keys() - {"goemotions"}):
        choices = ", ".join(name for name in SOURCES if name != "goemotions")
        raise click.UsageError(f"{min(unknown)} cannot be left out. These can: {choices}.")
    return [*names, *(sources_with_closed_licences() if open_only else [])]


@click.command()
@click.option("--data", type=_EXISTING_FILE, help="Your own labelled file, to mix in.")
@click.option("--text-column", metavar="NAME", help="The column of --data that holds the text.")
@click.option("--label-column", metavar="NAME", help="The column of --data that holds the label.")
@click.option("--out", type=_FOLDER, default=SHIPPED_BUNDLE, help="[default: the shipped bundle]")
@click.option("--vectors", type=_FILE, help="Also write the test vectors to this file.")
@click.option("--force", is_flag=True, help="Replace the old bundle even with a worse one.")
@_scores
@_leave_out
@_open_only
def export(
    data: Path | None,
    text_column: str | None,
    label_column: str | None,
    out: Path,
    vectors: Path | None,
    force: bool,
    scores: Path | None,
    leave_out: tuple[str, ...],
    open_only: bool,
) -> None:
    """Rebuild the model bundle."""
    from feedveil_export.data.own_data import read_own_data

    # Before the slow imports, so that a mistake in the file is reported at once.
    own = read_own_data(data, text_column, label_column) if data else []

    from feedveil_export.bundle.folder import check_replaceable
    from feedveil_export.bundle.vectors import write_vectors
    from feedveil_export.data.corpus import load_corpus
    from feedveil_export.rebuild import Rebuild
    from feedveil_export.teacher.stored import STORED_TEACHER, Teacher

    out = out.resolve()
    check_replaceable(out)
    left_out = _left_out(leave_out, open_only)
    # The stored teacher saw every set, and would pass those on.
    path = scores or (None if left_out else STORED_TEACHER)
    taught = Teacher.load(path) if path else None
    bundle = Rebuild(load_corpus(own, left_out), taught, Recipe()).run(out, force)
    if vectors:
        write_vectors(bundle, vectors)


@click.command()
@_scores
@_leave_out
@_open_only
def teacher(scores: Path | None, leave_out: tuple[str, ...], open_only: bool) -> None:
    """Train the teacher, and store the second look and its scores for the pool."""
    from feedveil_export.data.corpus import load_corpus
    from feedveil_export.teacher.stored import STORED_TEACHER
    from feedveil_export.teacher.teach import teach

    left_out = _left_out(leave_out, open_only)
    if left_out and not scores:
        raise click.UsageError("Name a file with --scores, so that the stored teacher is kept.")
    path = scores or STORED_TEACHER
    path.parent.mkdir(parents=True, exist_ok=True)
    teach(load_corpus(leave_out=left_out).train, Recipe()).save(path)


@click.command()
@click.option("--bundle", type=_FOLDER, default=SHIPPED_BUNDLE, help="[default: the shipped one]")
@click.option(
    "--split", type=click.Choice(["test", "validation"]), default="test", show_default=True
)
@click.option("--out", type=_FOLDER, default="build/evaluation", show_default=True)
@click.option("--alone", is_flag=True, help="Leave out the peers, which are slow.")
@click.option("--page", type=_FILE, help="Also write the tables to this page of the docs.")
def evaluate(bundle: Path, split: str, out: Path, alone: bool, page: Path | None) -> None:
    """Measure a bundle, its parts and its peers on the same texts."""
    from feedveil_export.data.corpus import load_corpus
    from feedveil_export.evaluation import systems
    from feedveil_export.evaluation.report import write_appendix, write_report

    loaded = load_bundle(bundle)
    compared = [systems.bundle_system(loaded), *systems.part_systems(loaded)]
    examples = getattr(load_corpus(), split)
    if not alone:
        compared += systems.peer_systems()
    report = write_report(examples, compared, out)
    if page:
        write_appendix(report, loaded.manifest.version, out, page)
    click.echo(report)
