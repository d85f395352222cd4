"""`scan`, `who` and `report` on chat exports and a workbook, at a usual size and ten times it."""

import json
import os
import random
import tempfile
import zipfile
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import quoteattr

from support.timed_command import timed_command
from support.timing import against, show, unseen_posts
from support.workbooks import as_xlsx

# The most that WhatsApp exports.
USUAL = 40_000
MAX_SECONDS, MAX_MEGABYTES = 8, 500
VIDEOS, VIDEO_BYTES = 400, 5_000_000
REPORT = ("report", "--me", "p0")


def chat(texts, count):
    """Real texts among eight made-up people, of whom a few write the most."""
    chance = random.Random(0)
    for number, text in enumerate(islice(cycle(texts), count)):
        at = datetime(2026, 1, 1) + timedelta(200 * number / count)
        yield (
            f"p{int(9 ** chance.random()) - 1}",
            at,
            " ".join(filter(str.isprintable, text.split())),
        )


def whatsapp(messages):
    return "".join(f"{at:%d/%m/%Y, %H:%M} - {who}: {text}\n" for who, at, text in messages).encode()


def instagram(messages):
    records = [
        {"sender_name": who, "timestamp_ms": int(at.timestamp() * 1000), "content": text}
        for who, at, text in messages
    ]
    return json.dumps({"title": "Year 9", "messages": records[::-1]}, indent=2).encode()


def sms(messages):
    records = "".join(
        f'<sms address="{who}" date="{at.timestamp():.0f}000" type="1" body={quoteattr(text)}/>\n'
        for who, at, text in messages
    )
    return f"<smses>\n{records}</smses>".encode()


def workbook(messages):
    rows = [(who, at, text.lstrip("=#")) for who, at, text in messages]
    return as_xlsx([("sender", "time", "text"), *rows])


def run(*arguments):
    cost = timed_command(*arguments, "--time-zone", "UTC", environment=os.environ)
    return cost, cost.seconds * cost.cores


def time_commands(texts, path):
    rows = []
    runs = {
        whatsapp: [("scan",), ("scan", "--fast"), ("who",), REPORT],
        **dict.fromkeys((instagram, sms, workbook), (REPORT,)),
    }
    for make, commands in runs.items():
        usual = {}
        for times in (1, 10):
            path.write_bytes(make(chat(texts, times * USUAL)))
            for command in commands:
                cost, work = run(*command, path)
                growth = work / usual.setdefault(command, work)
                figure, most = (cost.seconds, MAX_SECONDS) if times == 1 else (growth, 10)
                name = " ".join(command).removesuffix(" --me p0")
                figures = [f"{each:.1f}" for each in (cost.seconds, work, growth)]
                target = against(figure, most, at_most=True)[0]
                size = [make.__name__, f"{times * USUAL:,}", name]
                rows.append([*size, *figures, target, f"{cost.megabytes:.0f}"])
    header = ["file", "messages", "command", "seconds", "CPU", "growth", "at most", "peak MB"]
    show("The commands on exports. The limit is in seconds, then in growth.", header, rows)


def time_archive(texts, path):
    video = random.Random(0).randbytes(VIDEO_BYTES)
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(VIDEOS):
            archive.writestr(f"VID-{number}.mp4", video)
        archive.writestr("_chat.txt", whatsapp(chat(texts, USUAL)), zipfile.ZIP_DEFLATED)
    cost, work = run(*REPORT, path)
    memory = [f"{cost.megabytes:.0f}", against(cost.megabytes, MAX_MEGABYTES, at_most=True)[0]]
    row = [f"{path.stat().st_size / 1e9:.1f}", f"{cost.seconds:.1f}", f"{work:.1f}", *memory]
    show(
        "feedveil report on an archive of videos",
        ["GB", "seconds", "CPU", "peak MB", "at most"],
        [row],
    )


def main():
    texts = unseen_posts("short chat")
    with tempfile.TemporaryDirectory() as folder:
        time_commands(texts, Path(folder) / "export")
        time_archive(texts, Path(folder) / "WhatsApp Chat - Year 9.zip")


if __name__ == "__main__":
    main()
