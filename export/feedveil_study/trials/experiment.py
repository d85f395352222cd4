"""Each idea beside the bundle as it is: alone, blended with the CNN, and what it would cost."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from feedveil.bundle import Bundle
from feedveil.scorer import Scorer
from feedveil_export.bundle.blend import MARGIN_TERMS
from feedveil_export.data.corpus import Corpus
from feedveil_export.data.example import BULLYING, HOSTILITY, Example, opening
from feedveil_export.data.public import SIX_SETS
from feedveil_export.evaluation import metrics
from feedveil_export.evaluation.systems import first_stage_terms
from feedveil_export.recipe import Recipe
from feedveil_export.student.build import ensemble_weights
from feedveil_study import lexicons
from feedveil_study.findings import Table
from feedveil_study.selection import RANKINGS
from feedveil_study.stages import timed_stage
from feedveil_study.trials import ensembles, forest
from feedveil_study.trials.validation import ValidationSets

BEHAVIOUR = "behaviour"
BUCKETS = Recipe().ngram_buckets
SHARES_KEPT = (0.05, 0.3)
# Trees, and the fewest rows in a leaf.
FORESTS = ((50, 50), (100, 10))
# The graph's table has four one-byte weights for each n-gram. A sparse one also needs an index.
COLUMN_BYTES, INDEX_BYTES = 4, 4


@dataclass(frozen=True)
class Trial:
    # Mean AUCs, with their resamples.
    alone: np.ndarray
    blended: np.ndarray
    # The six sets hold few threats and little exclusion, so a gain there could hide a loss here.
    behaviour: np.ndarray
    added_bytes: int = 0
    # As a share of the time that the bundle takes to score a post.
    added_time: float = 0.0


class TrialRunner:
    """Everything is loaded on first use, so that finished trials cost nothing."""

    def __init__(self, bundle: Bundle, corpus: Callable[[], Corpus]) -> None:
        self._bundle, self._load_corpus = bundle, corpus
        self._scorer = Scorer(bundle)
        self._encode = self._scorer.encoder.encode

    @cached_property
    def _corpus(self) -> Corpus:
        return self._load_corpus()

    @cached_property
    def _train(self) -> list[Example]:
        return [example for example in self._corpus.train if example.label is not None]

    @cached_property
    def _validation(self) -> list[Example]:
        return [e for e in self._corpus.validation if e.source in (*SIX_SETS, BEHAVIOUR)]

    @cached_property
    def _validation_texts(self) -> list[str]:
        return [opening(example.text) for example in self._validation]

    @cached_property
    def _validation_ids(self) -> list[list[int]]:
        return self._encode(self._validation_texts)

    @cached_property
    def _validation_sets(self) -> ValidationSets:
        return ValidationSets(
            _labels(self._validation), np.array([example.source for example in self._validation])
        )

    @cached_property
    def _first_stage_terms(self) -> np.ndarray:
        return first_stage_terms(self._bundle)(self._validation_texts)

    @cached_property
    def _training_set(self) -> ensembles.TrainingSet:
        ids = self._encode([opening(example.text) for example in self._train])
        weights = ensemble_weights(self._train)
        pieces = 1 + max(chain.from_iterable([*ids, *self._validation_ids]))
        return ensembles.TrainingSet(ids, _labels(self._train), weights, pieces, BUCKETS)

    def _pieces(self, words: Iterable[str]) -> list[int]:
        """Of the words that the tokenizer keeps whole."""
        whole = (ids[0] for ids in self._encode(sorted(words)) if len(ids) == 1)
        return [piece for piece in whole if piece < self._training_set.pieces]

    def _measured(
        self, alone: np.ndarray, beside: np.ndarray, added_bytes: int = 0, added_time: float = 0
    ) -> Trial:
        sets = self._validation_sets
        own, blended = sets.blend(alone), sets.blend(alone, beside)
        return Trial(
            sets.mean_auc(own, SIX_SETS),
            sets.mean_auc(blended, SIX_SETS),
            sets.mean_auc(blended, [BEHAVIOUR]),
            added_bytes,
            added_time,
        )

    def _ensemble(self, mapping: sparse.csr_array, added_bytes: int = 0) -> Trial:
        margins = ensembles.fit_ensemble(self._training_set, mapping).transform(
            self._validation_ids
        )
        return self._measured(
            margins, self._first_stage_terms[:, [BULLYING, HOSTILITY]], added_bytes
        )

    def unchanged(self) -> Trial:
        return self._ensemble(ensembles.unchanged(self._training_set))

    def cnn(self) -> Trial:
        return self._measured(
            self._first_stage_terms[:, [BULLYING, HOSTILITY]],
            self._first_stage_terms[:, MARGIN_TERMS],
        )

    def selected(self, ranking: str, share: float) -> Trial:
        mapping = ensembles.selected(self._training_set, ranking, share)
        before, kept = mapping.shape
        return self._ensemble(mapping, kept * (COLUMN_BYTES + INDEX_BYTES) - before * COLUMN_BYTES)

    def reweighted(self, pooled: bool) -> Trial:
        foul = self._pieces(word for word in lexicons.foul_words() if word.isalpha())
        groups = [self._pieces(lexicons.SECOND_PERSON), self._pieces(lexicons.OTHER_PRONOUNS), foul]
        return self._ensemble(
            ensembles.reweighted(self._training_set, foul, groups if pooled else ())
        )

    @cached_property
    def _head_training(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The CNN's features, the labels and the weights of the six sets' training rows."""
        training = self._training_set
        rows = [row for row, example in enumerate(self._train) if example.source in SIX_SETS]
        features = forest.cnn_features(self._bundle, [training.ids[row] for row in rows])
        return features, training.labels[rows], training.weights[rows]

    @cached_property
    def _validation_features(self) -> np.ndarray:
        return forest.cnn_features(self._bundle, self._validation_ids)

    def linear_head(self) -> Trial:
        """The control: is a forest's gain from its trees, or from the labels that it learns?"""
        head = LogisticRegression(C=0.1, max_iter=1000).fit(*self._head_training)
        logits = head.decision_function(self._validation_features)[:, None]
        return self._measured(logits, self._first_stage_terms, 4 * head.coef_.size)

    def forest(self, trees: int, leaf: int) -> Trial:
        graph = forest.fit_forest(*self._head_training, trees, leaf)
        logits, seconds = forest.run_forest(graph, self._validation_features)
        start = time.process_time()
        self._scorer.score(self._validation_texts)
        added_time = seconds / (time.process_time() - start)
        return self._measured(logits, self._first_stage_terms, len(graph), added_time)


def _labels(examples: Iterable[Example]) -> np.ndarray:
    return np.array([(example.label or 0) >= 0.5 for example in examples])


def run_trials(bundle: Bundle, corpus: Callable[[], Corpus]) -> list[Table]:
    runner, version = TrialRunner(bundle, corpus), bundle.manifest.version
    of_ensemble: dict[str, Callable[[], Trial]] = {
        "The ensemble, unchanged": runner.unchanged,
        **{
            f"{share:.0%} of its n-grams, by {ranking}": partial(runner.selected, ranking, share)
            for share in SHARES_KEPT
            for ranking in RANKINGS
        },
        "Weighted TF-IDF": partial(runner.reweighted, pooled=False),
        "Weighted B-TF-IDF": partial(runner.reweighted, pooled=True),
    }
    of_head: dict[str, Callable[[], Trial]] = {
        "The CNN's own head": runner.cnn,
        "A linear head, refitted": runner.linear_head,
        **{
            f"Forest of {trees} trees, leaves of {leaf}": partial(runner.forest, trees, leaf)
            for trees, leaf in FORESTS
        },
    }
    rows = []
    for group in (of_ensemble, of_head):
        trials = {name: timed_stage(name, (version, BEHAVIOUR), run) for name, run in group.items()}
        baseline = next(iter(trials.values()))
        rows += [[name, *_cells(trial, baseline)] for name, trial in trials.items()]
    header = ["", "alone", "blended", "change when blended", "change on behaviour", "size", "time"]
    caption = f"Mean AUC on the six sets' validation splits, with bundle {version}."
    return [Table("trials", caption, header, rows)]


def _change(resampled: np.ndarray) -> str:
    return "{:+.4f} ({:+.4f} to {:+.4f})".format(*metrics.figure(resampled))


def _cells(trial: Trial, baseline: Trial) -> list[str]:
    aucs = [f"{trial.alone[0]:.4f}", f"{trial.blended[0]:.4f}"]
    if trial is baseline:
        return [*aucs, "", "", "", ""]
    return [
        *aucs,
        _change(trial.blended - baseline.blended),
        _change(trial.behaviour - baseline.behaviour),
        f"{trial.added_bytes / 1e6:+.2f} MB",
        f"{trial.added_time:+.0%}",
    ]
