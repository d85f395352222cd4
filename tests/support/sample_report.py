"""A made-up term of messages, of any size, for looking at a report and for timing one."""

import random
from datetime import UTC, datetime, timedelta

from support.exhibits import exhibit

START = datetime(2026, 11, 2, 16, tzinfo=UTC)
TEXTS = {
    "insult": ["you are such a pathetic loser", "ugly pig 🐷", "everyone laughs at you, loser"],
    "exclusion": ["nobody wants you here", "leave the group, you are not invited"],
    "threat": ["i am going to find you after school and hurt you"],
    "self_harm": ["kill yourself"],
    "blackmail": ["pay me or i send everyone the pictures"],
}


def sample(size, senders=7):
    """Oldest first. The messages come more often, and the grave ones come late."""
    chance, exhibits = random.Random(0), []
    for number in range(size):
        share = (number + 1) / size
        kind = chance.choices(list(TEXTS), [8, 4, *[share > 0.7] * 3])[0]
        sender = int(chance.random() ** 2 * senders) + 1
        site, chat = ("WhatsApp", "Class 9B") if sender % 3 else ("Discord", f"Account {sender}")
        at = START + timedelta(minutes=int(share**0.4 * 80_000))
        facts = {"name": f"Account {sender}", "account": str(sender), "id": str(number)}
        text = chance.choice(TEXTS[kind])
        exhibits.append(exhibit(text, kind, site=site, chat=chat, at=at.isoformat(), **facts))
    return exhibits
