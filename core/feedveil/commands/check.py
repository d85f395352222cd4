import sys
from typing import Any

import click

from feedveil.commands import options
from feedveil.commands.writers import WRITERS
from feedveil.detector import Detector


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(WRITERS)),
    default="table",
    show_default=True,
)
@options.model
def check(texts: tuple[str, ...], output_format: str, **model: Any) -> None:
    """Give a verdict for each TEXT."""
    detector = Detector(**model)
    verdicts = detector.predict(texts)
    writer = WRITERS[output_format](
        sys.stdout.buffer, ["text"], "text", detector.manifest.categories
    )
    writer.write([{"text": text} for text in texts], verdicts)
