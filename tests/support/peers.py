"""The systems that Feedveil is timed against. Each gives its processor seconds for some texts."""

import time

import numpy as np
import profanity_check
from transformers import AutoTokenizer

from feedveil_export.evaluation.toxic_bert import NAME, ToxicBert

# toxic-bert is too slow to read every text. It reads a sample, and its time is scaled by tokens.
SINGLES, BATCHES, BATCH_TOKENS = 10, 3, 600


def _seconds(predict, batches):
    start = time.process_time()
    for batch in batches:
        predict(batch)
    return time.process_time() - start


def _spread(count):
    return (np.arange(count) + 0.5) / count


class Peers:
    def __init__(self):
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)
        self._onnx = ToxicBert()
        for predict in (self._onnx.read, profanity_check.predict_prob):
            predict(["warming up"])

    def profanity_check(self, texts, singly):
        if not singly:
            return _seconds(profanity_check.predict_prob, [texts])
        sample = [[text] for text in texts[:60]]
        return _seconds(profanity_check.predict_prob, sample) * len(texts) / len(sample)

    def int8_bert(self, texts, singly):
        """In bulk it gets the unpadded batches that sorting all the texts would give it.
        Singly, it gets posts of the median length."""
        tokens = self._tokens(texts)
        order = np.argsort(tokens, kind="stable")
        if singly:
            typical = [[texts[row]] for row in order[len(texts) // 2 :][:SINGLES]]
            return _seconds(self._onnx.read, typical) * len(texts) / len(typical)
        middles = np.searchsorted(tokens[order].cumsum(), _spread(BATCHES) * tokens.sum())
        halves = BATCH_TOKENS // 2 // tokens[order[middles]]
        batches = [
            order[max(middle - half, 0) : middle + half + 1]
            for middle, half in zip(middles, halves, strict=True)
        ]
        return self._scaled(self._onnx.read, texts, tokens, batches)

    def _tokens(self, texts):
        return np.array([len(ids) for ids in self._tokenizer(texts, truncation=True).input_ids])

    @staticmethod
    def _scaled(predict, texts, tokens, batches):
        seconds = _seconds(predict, [[texts[row] for row in rows] for rows in batches])
        return seconds * tokens.sum() / tokens[np.concatenate(batches)].sum()
