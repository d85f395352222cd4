"""Each kind of feature, into a linear SVM."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

from feedveil.patterns.topics import Document
from feedveil_study.bully_lda.reductions import (
    Components,
    FrequentWords,
    TopicShares,
    TopicWords,
)
from feedveil_study.bully_lda.weights import WeightedTfidf
from feedveil_study.data import SEED
from feedveil_study.estimators import text_system
from feedveil_study.harness import System
from feedveil_study.lexicons import content_words

TOPICS, TOP_WORDS = 50, 2000
# Without balanced classes, an SVM on weak features calls every post harmless.
SVM = LinearSVC(class_weight="balanced", random_state=SEED, max_iter=10_000)
WEIGHTINGS = {
    "TF-IDF": WeightedTfidf(weight=1, groups=False),
    "Weighted TF-IDF": WeightedTfidf(weight=2, groups=False),
    "Weighted B-TF-IDF": WeightedTfidf(weight=2, groups=True),
}
# The paper may mean a topic model's shares or its top words, so both readings are here.
REDUCTIONS = {
    f"DF, {TOPICS} words": FrequentWords(TOPICS),
    f"PCA, {TOPICS} components": Components(TOPICS),
    f"LDA, {TOPICS} topics": TopicShares(TOPICS, "plain"),
    f"Bully-LDA, {TOPICS} topics": TopicShares(TOPICS, "bully"),
    f"DF, {TOP_WORDS:,} words": FrequentWords(TOP_WORDS),
    f"LDA, {TOP_WORDS:,} words": TopicWords(TOP_WORDS, "plain", TOPICS),
    f"Bully-LDA, {TOP_WORDS:,} words": TopicWords(TOP_WORDS, "bully", TOPICS),
}


def anonymous(texts: Sequence[str]) -> list[Document]:
    return [Document(content_words(text)) for text in texts]


def into_svm(*steps: Any) -> Pipeline:
    return make_pipeline(*map(clone, [*steps, SVM]))


def systems() -> list[System]:
    steps = {name: [weighting] for name, weighting in WEIGHTINGS.items()}
    steps |= {name: [FunctionTransformer(anonymous), each] for name, each in REDUCTIONS.items()}
    return [
        text_system(f"{name} + SVM", partial(into_svm, *features), (features[-1], SVM))
        for name, features in steps.items()
    ]
