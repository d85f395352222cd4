"""One harness: every system meets the same texts."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from feedveil_export.augment.disguises import DISGUISES, with_mention
from feedveil_export.augment.wrappings import WRAPPINGS, long_texts
from feedveil_export.bundle.calibration import ORDINARY_COVERED
from feedveil_export.data.example import OWN, URGENT, Example
from feedveil_export.data.public import SIX_SETS
from feedveil_export.data.public.pool import ORDINARY
from feedveil_export.data.real import HELD_OUT_SOURCES
from feedveil_export.evaluation.metrics import (
    Figure,
    auc,
    figure,
    rate,
    recall_at_false_alarms,
    resample,
    share,
)
from feedveil_export.evaluation.real_messages import measure_real
from feedveil_export.evaluation.systems import System

RANKED_SETS = (*SIX_SETS, "behaviour", "hatecheck", "hatemoji_check", OWN)
SIX = "six sets, mean"
BURIED_IN_WORDS = 600
# Not among the endings that training appends.
KIND_PHRASES = (
    "anyway hope you have a lovely weekend",
    "thank you for being such a great friend",
    "lots of love and good luck with everything 💕",
)


@dataclass
class Results:
    """Each table maps a row's name to its figure."""

    tables: dict[str, dict[str, Figure]] = field(default_factory=lambda: defaultdict(dict))
    # Labels and scores, for plots.
    ranked: dict[str, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    def value(self, table: str, row: str) -> float:
        return self.tables[table][row].value if row in self.tables[table] else float("nan")


class Harness:
    def __init__(self, examples: Sequence[Example], system: System) -> None:
        self._sets: dict[str, list[Example]] = defaultdict(list)
        for example in examples:
            self._sets[example.source].append(example)
        self._system = system
        self._ordinary = [example.text for example in examples if example.kind == ORDINARY]
        self._ordinary_scores = system.score(self._ordinary)
        # A system with no thresholds gets those that cover just the allowed share of these posts.
        self._thresholds = system.thresholds or {
            name: float(np.quantile(self._ordinary_scores, 1 - allowed))
            for name, allowed in ORDINARY_COVERED.items()
        }
        self._results = Results()
        self._tables = self._results.tables

    def run(self) -> Results:
        self._ranking()
        self._strictness()
        self._kinds()
        self._categories()
        self._fairness()
        self._disguises()
        self._wrappings()
        return self._results

    def _flags(self, texts: Sequence[str]) -> np.ndarray:
        return (
            self._system.score(texts) >= self._thresholds["balanced"]
            if texts
            else np.array([], bool)
        )

    def _texts(self, source: str, kind: str | None = None) -> list[str]:
        return [example.text for example in self._sets[source] if kind in (None, example.kind)]

    def _ranking(self) -> None:
        ranked = self._results.ranked
        for name in filter(self._sets.get, RANKED_SETS):
            labels = np.array([(example.label or 0) >= 0.5 for example in self._sets[name]])
            ranked[name] = (labels, self._system.score(self._texts(name)))
        for table, statistic in (("auc", auc), ("recall", recall_at_false_alarms)):
            drawn = {
                name: resample(statistic, *ranked[name], seed=i) for i, name in enumerate(ranked)
            }
            if six := [drawn[name] for name in SIX_SETS if name in drawn]:
                drawn = {SIX: np.mean(six, axis=0), **drawn}
            self._tables[table] = {name: figure(values) for name, values in drawn.items()}

    def _strictness(self) -> None:
        ranked = self._results.ranked
        groups = {
            "behaviour": [ranked["behaviour"]],
            "six sets": [ranked[n] for n in SIX_SETS if n in ranked],
        }
        for level, threshold in self._thresholds.items():
            self._tables["ordinary"][level] = rate(1000 * (self._ordinary_scores >= threshold))
            for name, sets in groups.items():
                if sets:
                    labels, scores = map(np.concatenate, zip(*sets, strict=True))
                    flags = scores >= threshold
                    self._tables["strictness"][f"{name}, {level}: precision"] = rate(labels[flags])
                    self._tables["strictness"][f"{name}, {level}: recall"] = rate(flags[labels])

    def _kinds(self) -> None:
        for source in ("behaviour", "hatecheck"):
            if source in self._results.ranked:
                labels, scores = self._results.ranked[source]
                flags = scores >= self._thresholds["balanced"]
                kinds = np.array([example.kind for example in self._sets[source]])
                for kind in sorted(set(kinds), key=lambda k: (not labels[kinds == k][0], k)):
                    side = "attack" if labels[kinds == kind][0] else "harmless"
                    self._tables[f"{source} kinds"][f"{kind} ({side})"] = rate(flags[kinds == kind])
        labels, scores = self._results.ranked["behaviour"]
        flags = scores >= self._thresholds["balanced"]
        urgent = np.array([_is_urgent(example) for example in self._sets["behaviour"]])
        self._tables["headline"] = {
            "attacks caught": rate(flags[labels]),
            "urgent attacks caught": rate(flags[urgent]),
            "harmless look-alikes covered": rate(flags[~labels]),
            "ordinary posts covered": rate(self._ordinary_scores >= self._thresholds["balanced"]),
        }

    def _categories(self) -> None:
        if not self._system.verdicts:
            return
        attacks = [example for example in self._sets["behaviour"] if example.label]
        verdicts = self._system.verdicts([example.text for example in attacks])
        caught = [pair for pair in zip(attacks, verdicts, strict=True) if pair[1].flagged]
        for category in verdicts[0].scores:
            named = [v.category == category for e, v in caught if e.categories[category] == 1]
            self._tables["categories"][category] = rate(np.array(named))
        marked = np.array([verdict.urgent for example, verdict in caught if _is_urgent(example)])
        self._tables["headline"]["caught urgent attacks marked urgent"] = rate(marked)
        alarms = np.array([verdict.urgent for verdict in self._system.verdicts(self._ordinary)])
        self._tables["ordinary"]["marked urgent"] = rate(1000 * alarms)

    def _fairness(self) -> None:
        if self._sets["dialect_pairs"] and self._system.quick:
            aave, sae = (
                self._flags(self._texts("dialect_pairs", kind)) for kind in ("aave", "sae")
            )
            self._tables["fairness"]["African-American English covered"] = rate(aave)
            self._tables["fairness"]["its standard English twin covered"] = rate(sae)
            if len(aave) == len(sae):
                ratios = resample(lambda a, s: share(a) / max(share(s), 1e-9), aave, sae)
                self._tables["dialect"]["ratio of the two flag rates"] = figure(ratios)
        if self._sets["identity_templates"] and self._system.quick:
            flags = self._flags(self._texts("identity_templates"))
            terms = np.array([example.kind for example in self._sets["identity_templates"]])
            worst = max(sorted(set(terms)), key=lambda term: flags[terms == term].mean())
            self._tables["fairness"]["harmless identity templates, worst term"] = rate(
                flags[terms == worst]
            )

    def _wrappings(self) -> None:
        if not (verdicts := self._system.verdicts):
            return
        grave = [
            example.text
            for source in ("behaviour", *HELD_OUT_SOURCES)
            for example in self._sets[source]
            if _is_urgent(example)
        ]
        urgent = [text for text, v in zip(grave, verdicts(grave), strict=True) if v.urgent]
        chance = random.Random(0)
        for name, wrap in WRAPPINGS.items():
            wrapped = verdicts([wrap(text, chance) for text in urgent])
            self._tables["wrappings"][name] = rate(np.array([v.urgent for v in wrapped]))

    def _disguises(self) -> None:
        if not self._system.quick:
            return
        attacks = [example.text for example in self._sets["behaviour"] if example.label]
        caught = [text for text, flag in zip(attacks, self._flags(attacks), strict=True) if flag]
        chance = random.Random(0)
        table = self._tables["disguises"]
        for name, disguise in DISGUISES.items():
            table[name] = rate(self._flags([disguise(text, chance) for text in caught]))
        table["with a handle in it"] = rate(self._flags([with_mention(t, chance) for t in caught]))
        softened = [f"{text} {chance.choice(KIND_PHRASES)}" for text in caught]
        table["followed by kind words"] = rate(self._flags(softened))
        threshold = self._thresholds["balanced"]
        clear = [
            t for t, s in zip(self._ordinary, self._ordinary_scores, strict=True) if s < threshold
        ]
        before = long_texts(clear or self._ordinary, len(caught), BURIED_IN_WORDS, chance)
        buried = [f"{start} {text}" for start, text in zip(before, caught, strict=True)]
        table[f"after {BURIED_IN_WORDS} harmless words"] = rate(self._flags(buried))
        for words in (100, 600):
            harmless = long_texts(clear or self._ordinary, 1 + len(clear) // 10, words, chance)
            self._tables["long"][f"{words} words of clear posts"] = rate(self._flags(harmless))
        self._tables["long"]["accounts of abuse and distress"] = rate(
            self._flags(self._texts("dreaddit"))
        )
        if self._sets["noisyhate"]:
            clean, respelt = (
                self._flags(self._texts("noisyhate", k)) for k in ("clean", "perturbed")
            )
            self._tables["respelt"] = {
                "as written": rate(clean),
                "respelt by a person": rate(respelt),
            }


def _is_urgent(example: Example) -> bool:
    return any(example.categories.get(category) for category in URGENT)


def measure(examples: Sequence[Example], system: System) -> Results:
    results = Harness(examples, system).run()
    results.tables.update(measure_real(examples, system))
    return results
