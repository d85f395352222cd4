"""The sizes and settings of a rebuild. Tests pass miniature ones."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    # A Hugging Face name or a folder. It is the teacher, and gives the CNN its word vectors.
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    teacher_epochs: int = 2
    # Attacks from each public site: few for the encoder, which is slow, and more for the adapter.
    encoder_attacks: int = 700
    adapter_attacks: int = 3000
    pieces: int = 30_000
    ngram_buckets: int = 262_139  # A prime.
    width: int = 64
    dilations: tuple[int, ...] = (1, 2, 4)
    detectors: int = 256
    features: int = 96
    epochs: int = 9
    batch_rows: int = 384
    window: int = 64
    stride: int = 52
    max_characters: int = 100_000
