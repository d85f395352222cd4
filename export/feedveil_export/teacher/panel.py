"""The teachers together, and `make teacher`, which stores their scores for the whole pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from feedveil_export import toxic_bert
from feedveil_export.cache import digest, per_text, replacing
from feedveil_export.corpus import Corpus
from feedveil_export.example import CATEGORIES, Example, opening
from feedveil_export.folders import cache_folder
from feedveil_export.frozen import Frozen
from feedveil_export.progress import say
from feedveil_export.recipe import Recipe
from feedveil_export.teacher import adapter, encoder
from feedveil_export.teacher.scores import COLUMNS, TeacherScores
from feedveil_export.teacher.syllabus import balanced_rows, teaching_labels
from feedveil_export.teacher.variations import vary
from feedveil_export.toxic_bert import Reader

# Shares of the bullying logit, chosen on validation data: the encoder, the adapter, toxic-bert.
SHARES = (0.5, 0.4, 0.1)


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

    def logits(self, texts: Sequence[str], read: Reader = toxic_bert.readings_of) -> np.ndarray:
        first, second, heads = self.opinions(texts, read)
        bullying = np.column_stack([first[:, 0], second[:, 0], toxic_bert.attack_logit(heads)])
        return np.column_stack([bullying @ SHARES, (first[:, 1:] + second[:, 1:]) / 2, heads])

    def variation_logits(self, texts: Sequence[str]) -> np.ndarray:
        """The encoder's alone: it knows the written corpus best, and is six times quicker."""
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
    corpus: Corpus, recipe: Recipe, path: Path, read: Reader = toxic_bert.readings_of
) -> None:
    panel = train_panel(corpus.train, recipe, read)
    texts = [example.text for example in corpus.train]
    varied = [example.text for example in vary(corpus.train, recipe.encoder)]
    logits = np.vstack([panel.logits(texts, read), panel.variation_logits(varied)])
    TeacherScores.of([*texts, *varied], logits).save(path)
    with replacing(_panel_file(path)) as partial:
        torch.save(panel, partial)
    say(f"Stored scores for {len(logits):,} texts in {path}")


def load_panel(scores: Path) -> Panel | None:
    """The teachers that gave these scores, if they were trained on this machine."""
    file = _panel_file(scores)
    return torch.load(file, weights_only=False) if file.exists() else None


def _panel_file(scores: Path) -> Path:
    return cache_folder("stages") / f"panel-{digest(TeacherScores.load(scores).steps)}.pt"
