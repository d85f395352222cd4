"""The model card that is written into each bundle's folder."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from feedveil.bundle import Bundle
from feedveil_export.datasets import SOURCES
from feedveil_export.datasets.catalog import CATALOG
from feedveil_export.evaluation.measure import Results
from feedveil_export.evaluation.report import markdown
from feedveil_export.evaluation.systems import FEEDVEIL
from feedveil_export.example import OWN, Example
from feedveil_export.written import WRITTEN


def model_card(bundle: Bundle, train: Sequence[Example], results: Results, taught: bool) -> str:
    manifest = bundle.manifest
    counts = Counter(example.source for example in train)
    credits = {name: (CATALOG[name].licence, CATALOG[name].citation) for name in SOURCES}
    credits[WRITTEN] = ("Apache-2.0", "This project; model-written and model-labelled")
    if OWN in counts:
        credits[OWN] = ("the maintainer's", "The maintainer's own labelled file")
    rows = [
        f"| {name} | {counts[name]:,} | {licence} | {credit} |"
        for name, (licence, credit) in credits.items()
    ]
    return Template((files("feedveil_export") / "card.md").read_text("utf-8")).substitute(
        version=manifest.version,
        megabytes=f"{(len(bundle.model) + len(bundle.tokenizer)) / 1e6:.1f}",
        teaching="from labels and the teachers' stored scores" if taught else "from labels alone",
        thresholds=", ".join(
            f"`{name}` {value:.3f}" for name, value in manifest.thresholds.items()
        ),
        figures=markdown({FEEDVEIL: results}, ("headline", "auc", "ordinary"), level=3),
        data="\n".join(rows),
    )
