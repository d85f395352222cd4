import sys
from pathlib import Path

import click

from feedveil.commands import options
from feedveil.commands.writers import WRITERS
from feedveil.detector import Detector


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@options.output_format
@options.strictness
@options.bundle
def check(texts: tuple[str, ...], output_format: str, strictness: str, bundle: Path | None) -> None:
    """Give a verdict for each TEXT."""
    detector = Detector(bundle, strictness)
    verdicts = detector.predict(texts)
    writer = WRITERS[output_format](sys.stdout, ["text"], "text", detector.manifest.categories)
    writer.write([{"text": text} for text in texts], verdicts)
