"""Reports that both languages make, each with what it must say and what it must not."""

from typing import NamedTuple

from support.exhibits import PICTURE, exhibit


class Case(NamedTuple):
    exhibits: list
    says: list
    never: tuple | list = ()
    zone: str = "Europe/London"


def crowd(**facts):
    return [exhibit(name=name, **facts) for name in ("Ash", "Bo", "Cy")]


def march(day, clock="10:00"):
    return f"2026-03-{day:02}T{clock}:00Z"


ID, OTHER_ID = "412345678901234567", "498765432109876543"
GROWING_WORSE = [
    exhibit("You’re a PIG, pig", at=march(1)),
    exhibit("@pig fat ｐｉｇ https://x.test/fat", at=march(12)),
    exhibit("fat pi\u200bg 🐷", at=march(27)),
    exhibit("so fat 100", name="Bo", at=march(27, "10:30")),
    exhibit("100", name="Cy", at=march(27, "11:00")),
    exhibit("100", name="Di", at=march(27, "11:20")),
    exhibit("leave", "exclusion", name="Bo", at=march(28, "09:00")),
    exhibit("leave", "exclusion", name="Cy", at=march(28, "09:30")),
    exhibit("watch out", "threat", at=march(28)),
]

CASES = {
    "one sender grows worse, and others join in": Case(
        GROWING_WORSE[::-1],
        [
            "9 messages from 4 named senders, on 4 separate days from 1 Mar 2026 to 28 Mar 2026.",
            "All were aimed at Sam. 1 is urgent",
            "Urgent Threat from Kai, 28 Mar 2026 (message 9): watch out",
            "Kai WhatsApp 4 1 4 1 Mar 2026 to 28 Mar 2026",
            "Insults: 6 Shutting people out: 2 Threats: 1",
            "2 pile-ons",
            "4 messages from 4 senders, from 27 Mar 2026, 10:00 GMT to 27 Mar 2026, 11:20 GMT",
            "7 messages in the last 7 days of this record, after 2 in the 20 days before",
            "the first urgent message came on 28 Mar 2026, after 8 that were not",
            "Insults 6 “pig” (3), “fat” (3)",
        ],
    ),
    "a steady stream that was urgent from the start": Case(
        [exhibit("you", "insult" if n > 1 else "threat", at=march(n)) for n in range(1, 22, 4)],
        ["1 sender sent 3 or more", "No clear rise"],
        ["More often", "More serious", "pile-on"],
    ),
    "strangers' quarrels make no pattern": Case(
        [*crowd(at=march(1))[:2], exhibit(name="Cy", at=march(1), aimed=False)],
        ["2 are known to be aimed at Sam", "too little data to show patterns"],
        ["pile-on"],
    ),
    "unknown senders, and one name on two sites, make no crowd": Case(
        [
            *(exhibit(name=None, at=march(1)) for _ in range(3)),
            *(exhibit(site=site, at=march(1)) for site in ("X", "X", "Discord")),
            exhibit(name="Bo", at=march(1)),
        ],
        ["3 named senders (3 with no known sender)", "No named sender has 3", "Unknown sender"],
        ["1 pile-on"],
    ),
    "an account is shown by its name, through a new picture and a new name": Case(
        [
            exhibit(site="Discord", at=march(1)),
            exhibit(site="Discord", at=march(2), account=ID),
            exhibit(site="Discord", at=march(3), account=ID, name="Kai the Great"),
        ],
        [
            "3 messages from 1 named sender,",
            "Kai the Great (1 matched by name) Discord 3",
            "The name shown then was Kai.",
        ],
        [ID],
    ),
    "two accounts with one name stay two, and a bare name joins neither": Case(
        [exhibit(account=ID), exhibit(account=OTHER_ID), exhibit(account=ID), exhibit()],
        ["3 named senders", "Kai (account 1) WhatsApp 2", "Kai (account 2) WhatsApp 1"],
        [ID, OTHER_ID, "Repeated"],
    ),
    "a copied name is not the handle's owner": Case(
        [exhibit(name="Bo", handle="kai"), exhibit(name="kai"), exhibit(name=None, account=ID)],
        ["3 named senders", "Bo kai WhatsApp 1", "Unnamed account"],
        [ID],
    ),
    "old messages first seen on one day keep the site's dates": Case(
        [
            exhibit(name=name, at=f"2026-12-{day}T21:00:00Z")
            for name, day in (("Ash", 14), ("Bo", 22), ("Cy", 30))
        ],
        ["on 3 separate days from 14 Dec 2026 to 30 Dec 2026"],
        ["pile-on"],
    ),
    "an unknown time makes no day and no pile-on": Case(
        crowd(timeInWords="2h"),
        [
            "3 messages from 3 named senders. All",
            "“2h”, as the site put it",
            "3 cannot show a pile",
        ],
        ["1 pile-on", "day by day"],
    ),
    "an hour is too coarse for a pile-on": Case(
        crowd(at=march(1), precision="hour"), ["1 Mar 2026, about 10:00"], ["1 pile-on"]
    ),
    "a bare date is that date in every zone": Case(
        crowd(at="2026-03-01T00:00:00+13:00", precision="day"),
        ["senders, on 1 Mar 2026."],
        ["1 pile-on", "28 Feb"],
        "America/Chicago",
    ),
    "a month is too coarse for a day": Case(
        crowd(at=march(1), precision="month"), ["around Mar 2026"], ["1 Mar 2026", "1 pile-on"]
    ),
    "undated messages could undo a rise or a turn": Case(
        [*GROWING_WORSE, exhibit("or else", "threat"), *(exhibit() for _ in range(9))],
        ["(and 10 with no known day)", "Day not known 10"],
        ["More often", "More serious"],
    ),
    "days are those of the reader's zone": Case(
        [exhibit(at="2026-12-30T13:30:00Z"), exhibit(at="2026-12-30T12:30:00Z")],
        ["1. Kai · 30 Dec 2026, 23:30 GMT+11:00", "2. Kai · 31 Dec 2026, 00:30 GMT+11:00"],
        zone="Australia/Sydney",
    ),
    "a direct message names its chat and its page": Case(
        [exhibit(chat="Kai and Sam", site="X", address="https://x.com/messages/1-2")],
        ["Sent in Kai and Sam on X (1)", "https://x.com/messages/1-2", "Aimed at Sam."],
    ),
    "context is printed once, in place, and not counted": Case(
        [
            exhibit("are we meeting", None, name="Sam", id="1", context=True),
            exhibit("not with you", "exclusion", id="2"),
            exhibit("why", None, name="Sam", id="3", context=True),
            exhibit("freak", None, id="4", context=True),
            exhibit("stop it", None, name="Sam", id="5", context=True),
            exhibit("not with you", None, id="2", context=True),
            exhibit("why", None, name="Sam", id="3", context=True),
            exhibit("freak", id="4"),
        ],
        [
            "2 messages from 1 named sender",
            "3 neighbouring messages are printed as context",
            "context, not counted are we meeting 1. Kai",
            "context, not counted why 2. Kai",
        ],
        ["stop it 2. Kai"],
    ),
    "a picture is printed once, and its words are marked": Case(
        [exhibit(text, origin="picture", picture=PICTURE) for text in ("one", "two")],
        ["The words of 2 were read from a picture", "a word may be wrong. See picture 1."],
        ["icture 2"],
    ),
    "an adult's account is not a message from the bully": Case(
        [
            exhibit("Kai took her bag", None, site="School bus", kind="threat", accountBy="Mum"),
            exhibit(name="Bo"),
        ],
        [
            "1 message from 1 named sender",
            "also 1 incident that an adult describes in their own words, 1 urgent",
            "Account by Mum Urgent Kai took her bag These are Mum’s own words",
            "Where: School bus. Whom they name: Kai.",
        ],
        ["Kai School bus", ". Kai ·", "on School bus"],
    ),
    "the user's word is marked wherever it stands": Case(
        [exhibit("watch out", "threat", stated=True, at=march(1), time_stated=True)],
        [
            "Threat from Kai (the user’s word)",
            "Kai (1 on the user’s word)",
            "1. Kai (the user’s word) · 1 Mar 2026, 10:00 GMT (the user’s word)",
            "The time of 1 is the user’s word",
        ],
    ),
    "a corrected kind counts, and says whose it is": Case(
        [
            exhibit("see you after school", kind="threat"),
            exhibit("banter", "threat", kind="insult"),
        ],
        ["1 is urgent", "Threat, chosen by a person (the automatic flag said: Insult)"],
    ),
    "page one does not quote what could out someone": Case(
        [exhibit("pay or i tell them", "blackmail")],
        ["Blackmail from Kai (message 1). Its words are private"],
    ),
    "nothing chosen claims nothing": Case([], ["How to read this"], ["0 messages", "How serious"]),
}
