"""The figures that matter most: real messages, from sources that no model learnt from."""

import random
from collections.abc import Sequence
from itertools import compress

import numpy as np

from feedveil.detector import Detector, Verdict
from feedveil_export.bundle.calibration import HARMLESS_COVERED
from feedveil_export.data.example import SENSITIVE_KINDS, URGENT, Example
from feedveil_export.data.real import DOUBTFUL_GRADE, HELD_OUT_SOURCES, LIVE_CHAT, SAMPLED
from feedveil_export.evaluation.metrics import Figure, figure, rate, resample, share
from feedveil_export.evaluation.systems import System

Tables = dict[str, dict[str, Figure]]
CONVERSATIONS = 1000


def measure_real(examples: Sequence[Example], system: System) -> Tables:
    """Messages that could go either way are left out."""
    real = [e for e in examples if e.grade not in (None, DOUBTFUL_GRADE)]
    if not real:
        return {}
    texts = [example.text for example in real]
    scores = system.score(texts)
    sampled = np.array([example.kind == SAMPLED for example in real])
    attack = np.array([example.grade != 0 for example in real])
    sources = np.array([example.source for example in real])
    chat = np.isin(sources, LIVE_CHAT)

    def of_kinds(*kinds: str) -> np.ndarray:
        return np.array([any(example.categories.get(k) for k in kinds) for example in real])

    def caught_at_the_same_rate(rows: np.ndarray, among: np.ndarray) -> Figure:
        def caught(scores: np.ndarray, counted: np.ndarray, harmless: np.ndarray) -> float:
            return share(scores[counted] > np.quantile(scores[harmless], 1 - HARMLESS_COVERED))

        return figure(resample(caught, scores, rows & among, ~attack & among))

    tables = {
        "real, equal rate": {
            "attacks caught": caught_at_the_same_rate(attack, sampled),
            "attacks caught in live chat": caught_at_the_same_rate(attack, sampled & chat),
            "sexual harassment caught": caught_at_the_same_rate(of_kinds("sexual"), sampled),
        }
    }
    if not (system.verdicts and system.detector):
        return tables
    verdicts = system.verdicts(texts)
    flagged, urgent, sensitive = np.array([(v.flagged, v.urgent, v.sensitive) for v in verdicts]).T
    grave, harmless = of_kinds(*URGENT), sampled & ~attack
    named = np.array([verdict.category in URGENT for verdict in verdicts])
    tables["real"] = {
        "attacks caught": rate(flagged[sampled & attack]),
        "attacks caught in live chat": rate(flagged[sampled & attack & chat]),
        "harmless messages covered": rate(flagged[harmless]),
        "harmless messages covered in live chat": rate(flagged[harmless & chat]),
        "sexual harassment caught": rate(flagged[sampled & of_kinds("sexual")]),
        "threats and urgings caught": rate(flagged[grave]),
        "threats and urgings given a grave kind": rate(named[grave]),
        "threats and urgings marked urgent": rate(urgent[grave]),
        "caught sensitive attacks marked so": rate(sensitive[flagged & of_kinds(*SENSITIVE_KINDS)]),
        "other caught attacks marked sensitive": rate(
            sensitive[flagged & attack & ~of_kinds(*SENSITIVE_KINDS)]
        ),
        "English taken for another language": rate(_unchecked(verdicts)[sampled]),
    }
    tables["real alarms"] = {"harmless messages marked urgent": rate(10_000 * urgent[harmless])}
    tables["real sources"] = {
        f"{source}: {what}": rate(flagged[rows & (sources == source)])
        for source in HELD_OUT_SOURCES
        for what, rows in (("attacks caught", sampled & attack), ("harmless covered", harmless))
    }
    caught, clear = (list(compress(texts, rows)) for rows in (attack & flagged, ~attack & ~flagged))
    tables["conversations"] = _conversations(system.detector, caught, clear)
    return tables


def _unchecked(verdicts: Sequence[Verdict]) -> np.ndarray:
    return np.array([verdict.unchecked is not None for verdict in verdicts])


def _conversations(
    detector: Detector, caught: Sequence[str], clear: Sequence[str]
) -> dict[str, Figure]:
    """The runs are made up from real messages, since the sets do not keep who sent what."""
    chance = random.Random(0)

    def any_flagged(runs: Sequence[Sequence[str]], joined: bool = True) -> Figure:
        senders = [number for number, run in enumerate(runs) for _ in run]
        pairs = zip(senders, (text for run in runs for text in run), strict=True)
        verdicts = detector.predict_conversation((s if joined else None, t) for s, t in pairs)
        hit = {sender for sender, v in zip(senders, verdicts, strict=True) if v.flagged}
        return rate(np.isin(np.arange(len(runs)), list(hit)))

    split = [words for words in map(str.split, caught) if 3 <= len(words) <= 8]
    short = [text for text in clear if len(text) < 30] or [""]
    harmless = [chance.choices(short, k=3) for _ in range(CONVERSATIONS)]
    return {
        "caught attacks, sent a word at a time, read singly": any_flagged(split, joined=False),
        "the same, read as a conversation": any_flagged(split),
        "three clear messages in a row, any covered": any_flagged(harmless),
    }
