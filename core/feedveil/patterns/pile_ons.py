"""Many senders, one recipient, a short time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from feedveil.message import plain_name
from feedveil.patterns.occurrence import Occurrence, Person, in_time_order
from feedveil.patterns.rules import PILE_ON_SENDERS, PILE_ON_WINDOW


@dataclass(frozen=True)
class PileOn:
    recipient: Person | None
    start: datetime
    end: datetime
    senders: list[Person]
    messages: int


def find_pile_ons(to_one_recipient: Iterable[Occurrence]) -> list[PileOn]:
    """Oldest first. Windows that share a message are one pile-on.

    A crowd must be certain: unknown senders are not in it, and a name counts once across sites.
    """
    timed = in_time_order(m for m in to_one_recipient if m.sender and m.to_the_minute)
    names = [plain_name(message.sender.name) for _, message in timed if message.sender]
    in_window: Counter[str] = Counter()
    runs: list[range] = []
    first = 0
    for last, (time, _) in enumerate(timed):
        in_window[names[last]] += 1
        while time - timed[first][0] > PILE_ON_WINDOW:
            in_window[names[first]] -= 1
            if not in_window[names[first]]:
                del in_window[names[first]]
            first += 1
        if len(in_window) >= PILE_ON_SENDERS:
            runs.append(range(runs.pop().start if runs and first in runs[-1] else first, last + 1))
    return [_pile_on(timed[run.start : run.stop]) for run in runs]


def _pile_on(timed: list[tuple[datetime, Occurrence]]) -> PileOn:
    messages = [message for _, message in timed]
    return PileOn(
        recipient=messages[0].recipient,
        start=timed[0][0],
        end=timed[-1][0],
        senders=list(dict.fromkeys(message.sender for message in messages if message.sender)),
        messages=len(messages),
    )
