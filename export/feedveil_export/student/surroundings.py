"""Messages followed by kind words, or buried in harmless text. Neither should move a score."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from feedveil_export.example import Example
from feedveil_export.student.lessons import Lessons
from feedveil_export.student.targets import Targets
from feedveil_export.tokenizer.vocabulary import Vocabulary

KIND_ENDINGS = (
    *("love you", "have a nice day", "no offence", "just being honest", "lol jk", "xx", "❤️", "😊"),
    *("hope that helps", "take care", "thanks so much", "you're amazing", "best wishes friend"),
    *("with love", "have a wonderful day, you are lovely", "sending hugs", "peace and love"),
    *("just kidding, love you", "no hard feelings", "god bless", "i say this because i care"),
    *("stay safe and be happy 🥰", "you are beautiful and kind", "please and thank you"),
)
LONGEST_ENDING = 14
# Text that is buried in may be a little rough, as real feeds are.
CALM_BELOW = 0.3


def _draw(count: int, choices: int) -> torch.Tensor:
    return torch.randint(choices, (count,))


class Surroundings:
    """Draws from PyTorch's generator, which the training loop seeds."""

    def __init__(
        self,
        examples: Sequence[Example],
        lessons: Lessons,
        targets: Targets,
        vocabulary: Vocabulary,
        window: int,
    ) -> None:
        harmless = np.array([e.likely_harmless or e.label == 0 for e in examples])
        calm = np.flatnonzero(harmless & (targets.chances[: len(examples), 0] < CALM_BELOW))
        rows = np.random.default_rng(0).permutation(calm)[:, None]
        self._window = window
        self._filler = torch.tensor(np.concatenate([lessons.ids(row)[0] for row in rows]))
        endings = [f"{mark} {words}" for mark in ("", ".", ",", "but") for words in KIND_ENDINGS]
        kind = vocabulary.encode(endings) * 40 + [
            lessons.ids(row)[0].tolist()
            for row in rows
            if examples[row[0]].kind in ("compliment", "everyday")
        ]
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
