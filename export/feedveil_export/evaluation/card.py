"""The model card that is written into each bundle's folder."""

from collections import Counter, defaultdict
from importlib.resources import files
from string import Template

from feedveil.bundle import SECOND_LOOK, Bundle
from feedveil_export.data.corpus import Corpus
from feedveil_export.data.example import OWN
from feedveil_export.data.public import SOURCES
from feedveil_export.data.public.catalog import CATALOG
from feedveil_export.data.written import WRITTEN
from feedveil_export.evaluation.measure import Results
from feedveil_export.evaluation.real_messages import measure_real
from feedveil_export.evaluation.report import markdown
from feedveil_export.evaluation.systems import FEEDVEIL, bundle_system

WITH_SECOND_LOOK = "The doubtful few then get a second look from a small transformer."
WITHOUT_SECOND_LOOK = "It was built without a teacher, so it has no second look."


def model_card(bundle: Bundle, corpus: Corpus) -> str:
    manifest = bundle.manifest
    counts = Counter(example.source for example in corpus.train)
    graded = sum(example.grade is not None for example in corpus.train)
    system = bundle_system(bundle)
    results = Results(defaultdict(dict, measure_real(corpus.validation, system)))
    credits = {name: (CATALOG[name].licence, CATALOG[name].citation) for name in SOURCES}
    credits[WRITTEN] = ("Apache-2.0", "This project; model-written and model-labelled")
    if OWN in counts:
        credits[OWN] = ("the maintainer's", "The maintainer's own labelled file")
    rows = [
        f"| {name} | {counts[name]:,} | {licence} | {credit} |"
        for name, (licence, credit) in credits.items()
    ]
    return Template((files(__package__) / "card.md").read_text("utf-8")).substitute(
        version=manifest.version,
        megabytes=f"{sum(map(len, bundle.files.values())) / 1e6:.1f}",
        second_look=WITH_SECOND_LOOK if SECOND_LOOK in bundle.files else WITHOUT_SECOND_LOOK,
        graded=f"{graded:,}",
        thresholds=", ".join(
            f"`{name}` {value:.3f}" for name, value in manifest.thresholds.items()
        ),
        figures=markdown({FEEDVEIL: results}, ("real", "real alarms"), level=3),
        data="\n".join(rows),
    )
