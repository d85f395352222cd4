"""The sizes and settings of a rebuild. Tests pass miniature ones."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    # A BERT model, as a Hugging Face name or a folder. Fine-tuned, it is the teacher. It also
    # gives the CNN its word vectors.
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    teacher_epochs: int = 2
    # The second look is the teacher's lowest layers, with a head of their own.
    second_look_layers: int = 4
    pieces: int = 23_500
    ngram_buckets: int = 262_139  # A prime.
    width: int = 64
    dilations: tuple[int, ...] = (1, 2, 4)
    detectors: int = 256
    features: int = 96
    epochs: int = 6
    batch_rows: int = 384
    window: int = 64
    stride: int = 52
    max_characters: int = 100_000
