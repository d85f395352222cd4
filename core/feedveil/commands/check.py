import atexit
import gc
import os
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
    _start_and_end_quickly()
    detector = Detector(**model)
    verdicts = detector.predict(texts)
    writer = WRITERS[output_format](
        sys.stdout.buffer, ["text"], "text", detector.manifest.categories
    )
    writer.write([{"text": text} for text in texts], verdicts)


def _start_and_end_quickly() -> None:
    # NumPy would start threads for matrix work that we never ask of it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The system frees our memory at once, where the collector would take it apart.
    atexit.register(gc.freeze)
