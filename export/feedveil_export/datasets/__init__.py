"""Public data sets. To add one: an entry in catalog.toml, a reader, and a line in SOURCES."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from feedveil_export.datasets import labelled, pool, suites
from feedveil_export.datasets.catalog import CATALOG, DataSet
from feedveil_export.example import Example, bucket


@dataclass(frozen=True)
class Source:
    reader: Callable[[DataSet], Iterator[Example]]
    # Thousandths of its training texts to keep, so that no one site or topic swamps the rest.
    share: int = 1000


# Where two sources hold one text, the earlier one keeps it.
SOURCES = {
    "askfm": Source(labelled.askfm),
    "impermium": Source(labelled.impermium),
    "olid": Source(labelled.olid),
    "cad": Source(labelled.cad),
    "convabuse": Source(labelled.convabuse),
    "gametox": Source(labelled.gametox),
    "conda": Source(labelled.conda, 500),
    "edos": Source(labelled.edos, 500),
    "davidson": Source(labelled.davidson, 500),
    "jigsaw_sample": Source(labelled.jigsaw_sample, 500),
    "jigsaw_sample_5k": Source(labelled.jigsaw_sample, 500),
    "jigsaw_positives": Source(labelled.jigsaw_positives, 500),
    "toxic_spans": Source(labelled.toxic_spans, 400),
    "hatemoji_build": Source(labelled.hatemoji_build),
    "dreaddit": Source(pool.dreaddit),
    "goemotions": Source(pool.goemotions),
    "six_class": Source(pool.six_class, 150),
    "paradetox": Source(pool.paradetox, 600),
    "tweeteval": Source(pool.tweeteval, 200),
    "emocontext": Source(pool.emocontext, 500),
    "youtube": Source(pool.youtube, 150),
    "isarcasm": Source(pool.isarcasm),
    "hatecheck": Source(suites.hatecheck),
    "hatemoji_check": Source(suites.hatemoji_check),
    "noisyhate": Source(suites.noisyhate),
    "identity_templates": Source(suites.identity_templates),
    "dialect_pairs": Source(suites.dialect_pairs),
}
SIX_SETS = ("askfm", "impermium", "olid", "cad", "convabuse", "gametox")


def read_source(name: str) -> Iterator[Example]:
    source = SOURCES[name]
    for example in source.reader(CATALOG[name]):
        dropped = example.split == "train" and bucket(example.text) >= source.share
        if example.text.strip() and not dropped:
            example.source = name
            yield example
