"""Public data sets. To add one: an entry in catalog.toml, a reader, and a line in SOURCES."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from feedveil_export.data.example import Example
from feedveil_export.data.public import chat, labelled, pool, suites
from feedveil_export.data.public.catalog import CATALOG, DataSet


@dataclass(frozen=True)
class Source:
    reader: Callable[[DataSet], Iterator[Example]]
    # Thousandths of its training texts to keep, so that no one site or topic swamps the rest.
    # Those that we have labelled are all kept.
    share: int = 1000


# Where two sources hold one text, the earlier one keeps it.
SOURCES = {
    "askfm": Source(labelled.askfm),
    "impermium": Source(labelled.impermium),
    "olid": Source(labelled.olid),
    "cad": Source(labelled.cad),
    "convabuse": Source(labelled.convabuse),
    "gametox": Source(labelled.gametox),
    "conda": Source(labelled.conda),
    "edos": Source(labelled.edos, 300),
    "davidson": Source(labelled.davidson, 300),
    "jigsaw_sample": Source(labelled.jigsaw_sample, 300),
    "jigsaw_sample_5k": Source(labelled.jigsaw_sample, 300),
    "jigsaw_positives": Source(labelled.jigsaw_positives, 500),
    "toxic_spans": Source(labelled.toxic_spans, 250),
    "hatemoji_build": Source(labelled.hatemoji_build),
    "euphemistic_abuse": Source(labelled.euphemistic_abuse),
    "identity_implicit": Source(labelled.identity_implicit),
    "dynahate": Source(labelled.hate_or_unknown),
    "measuring_hate": Source(labelled.hate_or_unknown, 400),
    "toxichat": Source(labelled.toxichat),
    "reddit_misogyny": Source(labelled.reddit_misogyny),
    "social_bias_frames": Source(labelled.social_bias_frames),
    "dreaddit": Source(pool.dreaddit),
    "goemotions": Source(pool.goemotions),
    "six_class": Source(pool.six_class, 100),
    "paradetox": Source(pool.paradetox, 300),
    "tweeteval": Source(pool.tweeteval, 200),
    "emocontext": Source(pool.emocontext),
    "youtube": Source(pool.youtube, 150),
    "isarcasm": Source(pool.isarcasm),
    "twitch_2025": Source(chat.twitch, 400),
    "twitch_2026": Source(chat.twitch),
    "nus_sms": Source(chat.nus_sms, 250),
    "twitter_chains": Source(chat.twitter_chains),
    "figlang": Source(chat.figlang, 200),
    "youtube_2023": Source(chat.youtube_2023),
    "reddit_comments": Source(chat.reddit_comments, 150),
    "hatecheck": Source(suites.hatecheck),
    "hatemoji_check": Source(suites.hatemoji_check),
    "noisyhate": Source(suites.noisyhate),
    "identity_templates": Source(suites.identity_templates),
    "dialect_pairs": Source(suites.dialect_pairs),
}
SIX_SETS = ("askfm", "impermium", "olid", "cad", "convabuse", "gametox")
# People wrote these as pairs that differ in little but their meaning. Their labels are trusted.
CONTRAST_SETS = ("dynahate", "hatemoji_build", "euphemistic_abuse", "identity_implicit")


def read_source(name: str) -> Iterator[Example]:
    """The set as it was published."""
    for example in SOURCES[name].reader(CATALOG[name]):
        if example.text.strip():
            example.source = name
            example.hostility = example.label if name in SIX_SETS else None
            yield example
