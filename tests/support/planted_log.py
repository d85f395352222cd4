"""Made-up flagged messages whose senders and topics are known."""

from datetime import UTC, datetime, timedelta

from feedveil.patterns.occurrence import Occurrence, Person

START = datetime(2026, 3, 1, 9, tzinfo=UTC)
TOPICS = [
    ["fat", "pig", "whale", "diet", "gross", "belly"],
    ["stupid", "dumb", "fail", "exam", "brain", "thick"],
    ["party", "invited", "chat", "friends", "alone", "lunch"],
    ["ugly", "face", "mirror", "spots", "teeth", "nose"],
]
IN_EVERY_TOPIC = ["loser", "pathetic", "idiot", "honestly", "school"]


def message(sender="a", recipient="z", text="loser", days=0, minutes=0, **more):
    sender, recipient = (Person(n) if isinstance(n, str) else n for n in (sender, recipient))
    time = START + timedelta(days=days, minutes=minutes)
    return Occurrence(sender, recipient, text, time, **{"category": "insult", **more})


def about(topic, chance):
    words = chance.sample(TOPICS[topic], 3) + chance.sample(IN_EVERY_TOPIC, chance.randrange(2))
    return "you " + " ".join(words)


def topic_of(words):
    """The planted topic that holds the first four words, if one does."""
    return next((n for n, topic in enumerate(TOPICS) if set(words[:4]) <= set(topic)), None)
