"""Every case is read by Python, checked, and then replayed by the extension's reader."""

import json
import random
import subprocess
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from feedveil.inputs.chats.conversations import messages_of
from feedveil.inputs.chats.export import read_export
from feedveil.inputs.chats.formats import formats, recognise
from feedveil.inputs.chats.refusal import Refusal
from support.exports import SAMPLES, files_in, zipped

ROOT = Path(__file__).parents[3]
ZONE = "Europe/London"
BAD = "you are a stupid ugly loser"
CHAT = f"14/03/2026, 10:02 - Crane: {BAD}\n"
PASTED = "[14/03/2026, 09:00:00] Heron: a pasted line\n99/99/2026, 10:03 - Heron: a forged line"

# For each sample: its site, its owner, and each message's chat, sender, time and text.
EXPECTED = {
    "WhatsApp Chat with Year 9.txt": ("WhatsApp", None, [
        ("Year 9", "Crane", "03-14T10:02:00+00:00", BAD),
        ("Year 9", "Crane", "03-14T10:02:00+00:00", BAD),
        ("Year 9", "Wren", "03-14T10:03:00+00:00", f"I left\nmy bag at school\n\n{PASTED}"),
        ("Year 9", "+44 7700 900123", "03-14T10:05:00+00:00", "see you at practice"),
        ("Year 9", "Crane", "03-14T10:07:00+00:00", "note: bring a pen"),
        ("Year 9", "Team: Owl", "03-14T10:09:00+00:00", "<good game>"),
        ("Year 9", "Team: Owl", "03-14T10:10:00+00:00", "well played"),
        ("Year 9", "Wren", "04-01T23:59:00+01:00", "good night"),
    ]),
    "WhatsApp Chat - Crane": ("WhatsApp", None, [
        ("Crane", "Crane", "03-14T10:02:09+00:00", BAD),
        ("Crane", "Crane", "03-14T12:04:00+00:00", "look at this"),
        ("Crane", "Wren", "03-15T00:07:00+00:00", "good night"),
        ("Crane", "Crane", "03-15T08:01:00+00:00", "an invisible mark hides nothing"),
    ]),
    "WhatsApp Chat - Klasse.txt": ("WhatsApp", None, [
        ("Klasse", "Crane", "03-14T10:02:00+00:00", BAD),
        ("Klasse", "Wren", "03-14T10:04:00+00:00", "gute Nacht"),
    ]),
    "instagram": ("Instagram", None, [
        ("Crañe", "Crañe", "03-14T10:02:00+00:00", BAD),
        ("Crañe", "Crañe", "03-14T10:02:00+00:00", BAD),
        ("Crañe", "Wren", "03-14T10:03:00+00:00", "good night 🌙"),
        ("Heron", "Heron", "03-14T10:02:00+00:00", "my teacher sent an attachment."),
    ]),
    "messenger": ("Messenger", "name:wren", [
        ("Crane", "Crane", "03-14T10:02:00+00:00", BAD),
        ("Crane", "Wren", "03-14T10:03:00+00:00", "good night, señor"),
    ]),
    "messenger-html": ("Messenger", None, [
        ("Crane", "Crane", "03-14T10:02:00+00:00", BAD),
        ("Crane", "Wren", "03-14T16:03:00+00:00", "fish & chips\n<b>tonight"),
    ]),
    "snapchat": ("Snapchat", "handle:wren", [
        ("crane", "crane", "03-14T10:02:00+00:00", BAD),
        ("crane", "wren", "03-14T10:03:00+00:00", "good night"),
        ("Year 9", "heron", "03-14T11:00:00+00:00", "see you at practice"),
    ]),
    "snapchat/html/chat_history/subpage_crane.html": ("Snapchat", None, [
        ("crane", "crane", "03-14T10:02:00+00:00", BAD),
        ("crane", "wren", "03-14T10:03:00+00:00", "good night"),
    ]),
    "snapchat-old.json": ("Snapchat", "name:me", [
        ("crane", "crane", "03-14T10:02:00+00:00", BAD),
        ("crane", "Me", "03-14T10:03:00+00:00", "it's late <3"),
    ]),
    "user_data_tiktok.json": ("TikTok", "handle:wren", [
        ("crane", "crane", "03-14T10:02:00+00:00", BAD),
        ("crane", "wren", "03-14T10:03:00+00:00", "good night"),
    ]),
    "Direct Messages.txt": ("TikTok", "handle:wren", [
        ("crane", "crane", "03-14T10:02:00+00:00", BAD),
        ("crane", "wren", "03-14T10:03:00+00:00", "good night\nand goodbye"),
        ("heron", "heron", "03-14T11:00:00+00:00", "see you at practice"),
    ]),
    "discord.json": ("Discord", "id:900000000000000009", [
        ("Crane", "Crane", "03-14T11:02:00+01:00", BAD),
        ("Crane", "Wren", "03-14T11:03:00+01:00", "good night"),
    ]),
    "Direct Messages - Crane [55].csv": ("Discord", None, [
        ("Crane", "crane_1", "03-14T05:02:00-05:00", BAD),
        ("Crane", "wren_1", "03-14T05:03:00-05:00", 'good "night"\nand goodbye'),
    ]),
    "telegram-chat.json": ("Telegram", "id:user9", [
        ("Crane", "Crane", "03-14T10:02:00+00:00", BAD),
        ("Crane", "Wren", "03-14T10:03:00+00:00", "good night"),
        ("Crane", "Heron (forwarded by Crane)", "03-14T10:06:00+00:00", "see you at practice"),
    ]),
    "telegram-account.json": ("Telegram", "id:user9", [
        ("Town", "Wren", "03-14T10:02:00+00:00", "hello"),
        ("Town", "Heron", "03-14T10:03:00+00:00", "hello all"),
        ("Town", "Heron", "03-14T10:04:00+00:00", "hello again"),
        ("Town", "Heron", "03-14T10:05:00+00:00", "is that you, @Wren?"),
        ("Year 9", "Crane", "03-14T10:02:00+00:00", BAD),
    ]),
    "sms.xml": ("SMS", "id:me", [
        ("Crane", "Crane", "03-14T10:02:00+00:00", BAD),
        ("Crane", "Crane", "03-14T10:03:00+00:00", "now 😡"),
        ("Crane", "Me", "03-14T10:04:00+00:00", "good night\nand goodbye"),
        ("+15550101", "+15550101", "03-14T10:02:00+00:00", "a bell \ufffd"),
        ("Crane, (Unknown)", "Crane", "03-14T10:02:00+00:00", "see you at practice"),
    ]),
}  # fmt: skip

HEADERS = """
14/03/2026, 16:02 - | 3/14/26, 4:02 PM - | 3/14/26, 4:02\u202fpm - | 14.03.26, 16:02 - |
2026-03-14, 4:02 p.m. - | 14/3/26, 4:02 p.\u00a0m. - | 14/03/2026 à 16:02 - | 14-03-2026 16:02 - |
14.3.2026 klo 16.02 - | 14/03/26 16.02 - | 2026/3/14 下午4:02 - | 2026. 3. 14. 오후 4:02 - |
2026/03/14 16:02 - | 14. 03. 26 16:02 - | 14.03.26, 4:02 nachm. - | 2026-03-14, 16 h 02 - |
١٤\u200f/٣\u200f/٢٠٢٦، ٤:٠٢ م - | 14/03/2026, 4:02 in the afternoon - | 14/3/69 16:02 - |
16:02, 14/03/2026 - | 14/3/2026 4:02 da tarde - | [14.03.26, 16:02:00] | [2026/3/14 午後4:02:00] |
\ufeff\u200e[3/14/26, 4:02:00\u202fPM] | [14/03/2026 16:02:00] | 14/03/2026, 16:02:00: |
14.03.2026, 16:02 – | 14.03.2026 ÖS 4:02 - | 14.03.2026 г., 16:02 -
"""
HEADERS = [header.strip("\n ") for header in HEADERS.split("|")]


def nested(depth, breadth=1):
    content = zipped({"chat.txt": CHAT})
    for _ in range(depth - 1):
        content = zipped({f"{number}.zip": content for number in range(breadth)})
    return content


def with_password():
    content = bytearray(zipped({"chat.txt": CHAT}))
    content[6] |= 1
    content[content.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def claiming(size):
    """Its chat is said to unpack to this size."""
    content = zipped({"chat.txt": CHAT * 1000})
    return content.replace((len(CHAT) * 1000).to_bytes(4, "little"), size.to_bytes(4, "little"))


REFUSED = {
    **{path.name: path.read_bytes() for path in sorted((SAMPLES / "refused").iterdir())},
    "damaged.zip": zipped({"chat.txt": CHAT})[:-30],
    "damaged.inside.zip": zipped({"chat.txt": CHAT}, 0).replace(b"loser", b"laser"),
    "damaged.size.zip": claiming(100),
    "damaged.json": (SAMPLES / "discord.json").read_bytes()[:-50],
    "damaged.deep.json": b'{"guild": {}, "channel": {}, "messages": [' + b"[" * 100_000,
    "damaged.doctype.xml": b'<!DOCTYPE a [<!ENTITY b SYSTEM "c">]><smses><sms body="&b;"/></smses>',
    "password.zip": with_password(),
    "nested.zip": nested(40),
    "nested.wide.zip": nested(8, 16),
    "expanding.zip": claiming(4_000_000_000),
    "picture.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "other-archive.rar": b"Rar!\x1a\x07\0",
    "unknown.zip": zipped({"notes.txt": "hello", "a.jpg": b"\xff\xd8\xff"}),
    "discord-package.zip": zipped({"README.txt": "hello", "messages/c1/messages.json": "[]"}),
}

MADE = {
    **{f"locale-{n}.txt": f"{header} Crane: hello\n" for n, header in enumerate(HEADERS)},
    "doubtful.txt": "01/02/2026, 10:00 - Crane: a\n01/03/2026, 10:00 - Crane: b\n",
    "in-order.txt": "".join(
        f"{day}/26, 10:00 - Crane: a\n" for day in ("1/2", "1/9", "2/1", "2/8")
    ),
    "same-either-way.txt": "1/1/26, 10:00 - Crane: a\n",
    "clock-change.txt": "".join(
        f"{day}/2026, 01:{minute} - Crane: a\n"
        for day, minute in (
            ("29/03", 30),
            ("25/10", 30),
            ("25/10", 30),
            ("25/10", 10),
            ("25/10", 40),
        )
    ),
    "other-calendar.txt": "۱۴۰۴/۱۲/۲۳, ۱۰:۰۲ - Crane: a\n",
    "cut.txt": f"the end of a message\n{CHAT}{CHAT}",
    "first/WhatsApp Chat with Crane.txt": CHAT * 2,
    "later/WhatsApp Chat with Crane (1).txt": CHAT * 3 + "15/03/2026, 10:00 - Wren: stop\n",
    "attachments.zip": zipped({"chat.txt": CHAT, "a.zip": with_password(), "b.txt": "hello"}),
    "zips.zip": nested(2),
    "instagram.zip": zipped({**files_in(SAMPLES / "instagram"), "__MACOSX/._a.json": "{"}),
    "long.xml": "<smses>"
    + "".join(
        f'<sms address="1" date="{1773482520000 + n}" type="1" body="{"&#55357;&#56865;" * 50}"/>'
        for n in range(1500)
    )
    + "</smses>",
    **REFUSED,
}


def untidy_chat(chance):
    pieces = [*'a :\n<>"😡ñ\u200e\u2028\t', ": ", "14/03/2026, 10:02 - ", "<Media omitted>", "null"]
    style = chance.choice(["%d/%m/%Y, %H:%M - ", "[%m/%d/%y, %I:%M:%S %p] ", "%y/%m/%d %H.%M - "])
    at, lines = datetime(2026, 3, chance.randint(1, 28)), []
    for _ in range(chance.randint(1, 12)):
        at += timedelta(minutes=chance.choice([0, 1, 900, 20_000]))
        text = "".join(chance.choices(pieces, k=chance.randint(0, 5)))
        lines.append(f"{at.strftime(style)}{chance.choice(['Crane', 'Wren', 'a: b'])}: {text}\n")
    return "".join(lines)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("exports"), random.Random(0)
    untidy = {f"untidy-{number}.txt": untidy_chat(chance) for number in range(150)}
    for name, content in {**MADE, **untidy}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read(*paths):
    try:
        found = read_export(paths)
    except Refusal as refusal:
        return {"refusal": refusal.code}
    messages = messages_of(found, found.me, next(iter(found.date_orders), None), ZoneInfo(ZONE))
    return {
        "me": found.me,
        "needsZone": found.needs_zone,
        "warnings": len(found.warnings),
        "dateOrders": found.date_orders,
        "messages": [each.to_json() for each in messages],
    }


def times(found):
    return [each["time"] and each["time"]["at"] for each in found["messages"]]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_exactly_its_messages(name):
    site, owner, expected = EXPECTED[name]
    found = read(SAMPLES / name)
    assert [
        (
            m["conversation"]["title"],
            m["author"]["name"] or m["author"]["handle"],
            at[5:],
            m["text"],
        )
        for m, at in zip(found["messages"], times(found), strict=True)
    ] == expected
    assert {each["site"] for each in found["messages"]} == {site}
    assert (found["me"], found["dateOrders"]) == ([owner] if owner else [], [])


def test_every_format_has_a_sample():
    found = (recognise(name, content.decode()) for name, content in files_in(SAMPLES).items())
    assert {each["id"] for each in found if each} == {each["id"] for each in formats()}


@pytest.mark.parametrize("number", range(len(HEADERS)), ids=HEADERS)
def test_every_locale_gives_the_same_moment(made, number):
    found = read(made / f"locale-{number}.txt")
    assert (times(found), found["dateOrders"]) == (["2026-03-14T16:02:00+00:00"], [])
    assert found["messages"][0]["author"]["name"] == "Crane"


def test_day_and_month_are_a_question_only_where_nothing_shows_them(made):
    assert read(made / "doubtful.txt")["dateOrders"] == ["dmy", "mdy"]
    assert read(made / "same-either-way.txt")["dateOrders"] == []
    assert times(read(made / "in-order.txt"))[1] == "2026-01-09T10:00:00+00:00"


def test_the_order_shows_which_hour_is_meant_when_clocks_go_back(made):
    found = [at[11:] for at in times(read(made / "clock-change.txt"))[1:]]
    assert found == ["01:30:00+01:00", "01:30:00+01:00", "01:10:00+00:00", "01:40:00+00:00"]


def test_what_cannot_be_read_is_said(made):
    assert times(read(made / "other-calendar.txt")) == [None]
    for name in ("other-calendar.txt", "cut.txt", "attachments.zip"):
        assert read(made / name)["warnings"] == 1


def test_a_later_export_repeats_nothing_and_keeps_true_repeats(made):
    first, later, both = (
        [each["id"] for each in read(*(made / name for name in names))["messages"]]
        for names in (["first"], ["later"], ["first", "later", "first"])
    )
    assert (len(set(first)), len(set(later))) == (2, 4)
    assert first == later[:2] and both == later


def test_a_zip_gives_what_its_folder_gives(made):
    assert read(made / "instagram.zip") == read(SAMPLES / "instagram")
    assert len(read(made / "zips.zip")["messages"]) == 1


def test_an_emoji_survives_wherever_a_long_backup_is_cut(made):
    assert {each["text"] for each in read(made / "long.xml")["messages"]} == {"😡" * 50}


def test_in_a_public_group_only_replies_and_mentions_are_aimed():
    aimed = [each["aimed"] for each in read(SAMPLES / "telegram-account.json")["messages"]]
    assert aimed == [False, False, True, True, True]


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_help_is_refused_by_name(made, name):
    assert read(made / name) == {"refusal": name.split(".")[0]}


def test_both_languages_agree(made, tmp_path):
    cases = [[SAMPLES / name] for name in EXPECTED] + [[path] for path in sorted(made.iterdir())]
    cases += [[made / "first", made / "later"], [made / "picture.png", made / "cut.txt"]]
    asked, answered = tmp_path / "asked.json", tmp_path / "answered.json"
    asked.write_text(json.dumps([{"paths": [*map(str, c)], "timeZone": ZONE} for c in cases]))
    runner = ROOT / "extension" / "node_modules" / ".bin" / "vite-node"
    subprocess.run(
        [runner, "extension/tests/exports-replay.ts", asked, answered], cwd=ROOT, check=True
    )
    theirs = json.loads(answered.read_bytes())
    names = [paths[0].name for paths in cases]
    ours = [read(*paths) for paths in cases]
    assert [(n, a, b) for n, a, b in zip(names, ours, theirs, strict=True) if a != b] == []
