"""The teachers together, and `make teacher`, which stores their scores for the whole pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from feedveil_export import toxic_bert
from feedveil_export.cache import digest, per_text
from feedveil_export.corpus import Corpus
from feedveil_export.dialect import without_in_group_words
from feedveil_export.example import CATEGORIES, Example, opening
from feedveil_export.frozen import Frozen
from feedveil_export.progress import say
from feedveil_export.recipe import Recipe
from feedveil_export.teacher import adapter, encoder
from feedveil_export.teacher.scores import BULLYING, CATEGORY_COLUMNS, COLUMNS, TeacherScores
from feedveil_export.teacher.syllabus import balanced_rows, teaching_labels
from feedveil_export.teacher.variations import vary
from feedveil_export.toxic_bert import Reader

# Shares of the bullying logit, chosen on validation data: the encoder, the adapter, toxic-bert.
SHARES = (0.5, 0.4, 0.1)
# Below this logit a text is so surely harmless that its categories are not worth storing.
SURELY_HARMLESS = -3
# Test sets that the teachers are not measured on.
TOO_LARGE = ("identity_templates", "noisyhate")


@dataclass
class Panel:
    key: str
    encoder: encoder.EncoderTeacher
    adapter: adapter.Adapter

    def opinions(self, texts: Sequence[str], read: Reader) -> tuple[np.ndarray, ...]:
        """The encoder's logits, the adapter's, and toxic-bert's own."""
        readings = read([opening(text) for text in texts])
        heads = readings[:, : len(toxic_bert.HEADS)].astype(np.float32)
        return self._encoder_logits(texts), self.adapter.logits(readings), heads

    def logits(self, texts: Sequence[str], read: Reader) -> np.ndarray:
        first, second, heads = self.opinions(texts, read)
        bullying = np.column_stack([first[:, 0], second[:, 0], toxic_bert.attack_logit(heads)])
        return np.column_stack([bullying @ SHARES, (first[:, 1:] + second[:, 1:]) / 2, heads])

    def variation_logits(self, texts: Sequence[str]) -> np.ndarray:
        """The encoder's alone, which is six times quicker."""
        logits = np.full((len(texts), COLUMNS), np.nan, np.float32)
        logits[:, : 1 + len(CATEGORIES)] = self._encoder_logits(texts)
        return logits

    def _encoder_logits(self, texts: Sequence[str]) -> np.ndarray:
        name = f"teacher-{self.key}"
        frozen = Frozen(name, lambda: self.encoder)
        return per_text(name, texts, lambda new: frozen(self.encoder.tokenise(new)))


def _train_encoder(
    train: Sequence[Example], labels: np.ndarray, recipe: Recipe
) -> tuple[str, encoder.EncoderTeacher]:
    rows = balanced_rows(train, labels, recipe.encoder_attacks, recipe.seed)
    texts = [train[row].text for row in rows]
    say(f"Fine-tuning the encoder on {len(texts):,} labelled texts")
    key = digest(texts, labels[rows], recipe.encoder, recipe.teacher_epochs, recipe.seed, encoder)
    return key, encoder.fine_tune(texts, labels[rows], recipe, key)


def _train_adapter(
    train: Sequence[Example], labels: np.ndarray, recipe: Recipe, read: Reader
) -> adapter.Adapter:
    rows = balanced_rows(train, labels, recipe.adapter_attacks, recipe.seed)
    texts = [opening(train[row].text) for row in rows]
    say(f"Adapting toxic-bert to {len(texts):,} labelled texts")
    key = digest(texts, labels[rows], recipe.seed, adapter)
    return adapter.fit_adapter(read(texts), labels[rows], recipe.seed, key)


def train_panel(train: Sequence[Example], recipe: Recipe, read: Reader) -> Panel:
    labels = teaching_labels(train, read)
    key, first = _train_encoder(train, labels, recipe)
    return Panel(key, first, _train_adapter(train, labels, recipe, read))


def teach(
    corpus: Corpus, recipe: Recipe, path: Path, read: Reader = toxic_bert.features_of
) -> None:
    store_scores(train_panel(corpus.train, recipe, read), corpus, recipe, path, read)


def store_scores(panel: Panel, corpus: Corpus, recipe: Recipe, path: Path, read: Reader) -> None:
    """Held-out texts are scored too, so that `make evaluate` can measure the teachers anywhere."""
    held_out = (e for e in (*corpus.validation, *corpus.test) if e.source not in TOO_LARGE)
    texts = [example.text for example in (*corpus.train, *held_out)]
    varied = vary(corpus.train, recipe.encoder).texts
    plain, plain_varied = ([*map(without_in_group_words, part)] for part in (texts, varied))
    logits = np.vstack([panel.logits(plain, read), panel.variation_logits(plain_varied)])
    logits[logits[:, BULLYING] < SURELY_HARMLESS, CATEGORY_COLUMNS] = np.nan
    TeacherScores.of([*texts, *varied], logits).save(path)
    say(f"Stored scores for {len(logits):,} texts in {path}")
