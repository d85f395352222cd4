"""Judging one sender's consecutive messages together, since an attack can be sent in pieces."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy import ndarray

MOST_MESSAGES, MOST_CHARACTERS = 8, 80
# A run counts when its odds are this many times those of every shorter run inside it. So "hey"
# is not blamed for the insult after it, and chance alone seldom flags a harmless run.
GAIN = 3


def _runs(senders: Sequence[Hashable], texts: Sequence[str]) -> Iterator[range]:
    """The places of the messages that could be one message, in pieces."""
    for sender, group in groupby(range(len(texts)), senders.__getitem__):
        places = list(group)
        for start in places if sender is not None else ():
            characters = len(texts[start])
            for last in range(start + 1, min(start + MOST_MESSAGES, places[-1] + 1)):
                characters += 1 + len(texts[last])
                if characters > MOST_CHARACTERS:
                    break
                yield range(start, last + 1)


def joined(texts: Sequence[str], run: range) -> str:
    return " ".join(texts[run.start : run.stop])


def telling_runs(
    senders: Sequence[Hashable],
    texts: Sequence[str],
    signs_of: Callable[[Sequence[str]], "ndarray"],
    floor: float,
) -> list[range]:
    """The runs that say more than their pieces. `signs_of` gives each text's score by the first
    stage, and its gravest category's."""
    runs = list(_runs(senders, texts))
    signs = signs_of([joined(texts, run) for run in runs])
    doubtful = [runs[number] for number in (signs[:, 0] >= floor).nonzero()[0].tolist()]
    singles = list({range(place, place + 1) for run in doubtful for place in run})
    alone = signs_of([joined(texts, single) for single in singles])
    known = dict(zip([*runs, *singles], [*signs.tolist(), *alone.tolist()], strict=True))

    def is_telling(run: range, column: int) -> bool:
        pieces = (run[start:end] for end in range(1, len(run) + 1) for start in range(end))
        rival = max(known[piece][column] for piece in pieces if piece != run)
        sign = known[run][column]
        return sign >= floor and _odds(sign) >= GAIN * _odds(rival)

    return [run for run in doubtful if is_telling(run, 0) or is_telling(run, 1)]


def _odds(chance: float) -> float:
    return chance / (1.001 - chance)
