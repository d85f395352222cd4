"""Messages followed by kind words, or buried in harmless text. Neither should move a score."""

import random
from collections import defaultdict
from collections.abc import Sequence

import torch

from feedveil_export.data.example import Example, opening
from feedveil_export.tokenizer.vocabulary import Vocabulary

KIND_ENDINGS = (
    *("love you", "have a nice day", "no offence", "just being honest", "lol jk", "xx", "❤️", "😊"),
    *("hope that helps", "take care", "thanks so much", "you're amazing", "best wishes friend"),
    *("with love", "have a wonderful day, you are lovely", "sending hugs", "peace and love"),
    *("just kidding, love you", "no hard feelings", "god bless", "i say this because i care"),
    *("stay safe and be happy 🥰", "you are beautiful and kind", "please and thank you"),
)
LONGEST_ENDING = 14
FILLER_POSTS = 60_000


def _draw(count: int, choices: int) -> torch.Tensor:
    return torch.randint(choices, (count,))


class Surroundings:
    """Draws from PyTorch's generator, which the training loop seeds."""

    def __init__(self, calm: Sequence[Example], vocabulary: Vocabulary, window: int) -> None:
        """`calm` are harmless posts."""
        posts = random.Random(0).sample(list(calm), min(len(calm), FILLER_POSTS))
        encoded = vocabulary.encode([opening(post.text) for post in posts])
        self._window = window
        self._filler = torch.tensor([piece for ids in encoded for piece in ids])
        endings = [f"{mark} {words}" for mark in ("", ".", ",", "but") for words in KIND_ENDINGS]
        pleasant = [e.text for e in calm if e.kind in ("compliment", "everyday")]
        kind = vocabulary.encode(endings) * 40 + vocabulary.encode(pleasant)
        by_length = defaultdict(list)
        for ids in kind:
            if 0 < len(ids) <= LONGEST_ENDING:
                by_length[len(ids)].append(ids)
        self._endings = [torch.tensor(group) for _, group in sorted(by_length.items())]

    def with_kind_words(self, ids: torch.Tensor) -> torch.Tensor:
        endings = self._endings[int(_draw(1, len(self._endings)))]
        return torch.cat([ids, endings[_draw(len(ids), len(endings))]], dim=1)

    def buried(self, ids: torch.Tensor) -> torch.Tensor:
        room = max(self._window - ids.shape[1], 0)
        room = (room, room // 2, room // 3)[int(_draw(1, 3))]
        before = (0, room, int(_draw(1, room + 1)))[int(_draw(1, 3))]
        places = _draw(len(ids), len(self._filler))[:, None] + torch.arange(room)
        filler = self._filler[places % len(self._filler)]
        return torch.cat([filler[:, :before], ids, filler[:, before:]], dim=1)
