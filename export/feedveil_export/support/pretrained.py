"""The pretrained encoder, and the word vectors that it lends to the CNN."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sklearn.decomposition import PCA
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from feedveil.errors import FeedveilError
from feedveil_export.support.batching import batches_by_length
from feedveil_export.support.cache import code_of, digest, per_text, stage

VECTOR_SIZE = 128
NEIGHBOURS = 16
# Our normaliser drops apostrophes, and the encoder saw little chat.
_IN_FULL = {
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "is", "was", "are", "have")},
    **{f"{verb}nt": f"{verb} not" for verb in ("would", "should", "could", "were", "has")},
    **{f"{who}re": f"{who} are" for who in ("you", "they")},
    **{f"{who}s": f"{who} is" for who in ("he", "she", "that", "what", "there", "who")},
    **{f"{who}ll": f"{who} will" for who in ("i", "you", "they")},
    **{"cant": "cannot", "wont": "will not", "aint": "not", "im": "i am", "ive": "i have"},
    **{"u": "you", "ur": "your", "urself": "yourself", "imma": "i will", "ima": "i will"},
}


def load_encoder(name: str) -> tuple[Any, Any]:
    """Its tokenizer and its model."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        model = AutoModel.from_pretrained(name, attn_implementation="eager")
        return AutoTokenizer.from_pretrained(name), model.eval()
    except OSError as error:
        raise FeedveilError(f"Could not load the encoder {name} from huggingface.co.") from error


def spell_out_symbols(text: str) -> str:
    """The encoder knows no emoji, but it knows their names."""
    if text.isascii():
        return text
    return "".join(
        f" {unicodedata.name(char).lower()} " if unicodedata.category(char) == "So" else char
        for char in text
    )


def spell_out(piece: str) -> str:
    """One of our pieces in the encoder's own words."""
    return _IN_FULL.get(piece) or spell_out_symbols(piece)


def known_words(encoder: str) -> list[str]:
    """Its whole words, commonest first."""
    ids = load_encoder(encoder)[0].get_vocab()
    return [word for word in sorted(ids, key=ids.get) if re.fullmatch("[a-z]+", word)]


def word_neighbours(encoder: str) -> dict[str, list[str]]:
    """For each of its words, commonest first, those nearest in meaning."""

    def find() -> dict[str, list[str]]:
        tokenizer, model = load_encoder(encoder)
        words = [word for word in known_words(encoder) if len(word) > 2]
        table = model.get_input_embeddings().weight.detach()
        vectors = torch.nn.functional.normalize(table[tokenizer.convert_tokens_to_ids(words)])
        count = min(NEIGHBOURS + 1, len(words))
        closest = torch.cat([(part @ vectors.T).topk(count).indices for part in vectors.split(999)])
        return {words[own]: sorted(words[i] for i in near) for own, *near in closest.tolist()}

    return stage("neighbours", digest(encoder, code_of(__name__)), find)


def piece_vectors(pieces: Sequence[str], encoder: str) -> np.ndarray:
    """Each piece as the encoder takes it in (good for grammar) and puts it out (for meaning)."""
    tokenizer, model = load_encoder(encoder)

    @torch.inference_mode()
    def read(new: Sequence[str]) -> np.ndarray:
        ids = tokenizer([spell_out(piece) for piece in new]).input_ids
        views = np.zeros((len(new), 2, model.config.hidden_size), np.float16)
        for rows in batches_by_length([len(row) for row in ids], max_tokens=2048):
            batch = torch.tensor([ids[row] for row in rows])
            views[rows, 0] = model.get_input_embeddings()(batch[:, 1:-1]).sum(1)
            views[rows, 1] = model(batch).last_hidden_state.mean(1)
        return views

    views = (
        per_text(f"words-{digest(encoder, code_of(__name__))}", pieces, read)
        .astype(np.float32)
        .swapaxes(0, 1)
    )
    views /= np.linalg.norm(views, axis=2, keepdims=True) + 1e-9
    size = min(VECTOR_SIZE, *views.shape[1:])
    reduced = [PCA(size, random_state=0).fit_transform(view) for view in views]
    return np.hstack([view / view.std() for view in reduced])
