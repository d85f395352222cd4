"""The vectors that Python and the browser both replay. All their texts are our own."""

import json
import random
from pathlib import Path

from feedveil.bundle import STRICTNESS, Bundle
from feedveil.detector import decide
from feedveil.files import replacing
from feedveil.scorer import Scorer
from feedveil_export.calibration import long_texts
from feedveil_export.disguises import DISGUISES
from feedveil_export.written import read_written

AWKWARD = [
    *("@one @Two_2, you are a loser", "hi\n@one there", "@one"),
    *(
        "",
        " ",
        "\n\t",
        "\x00",
        "a",
        "?",
        "NA",
        "😂",
        "🐷🤮",
        "👨‍👩‍👧‍👦 🏳️‍🌈",
        "👍🏽",
        "🇬🇧",
        "1️⃣",
        "\ufffd",
    ),
    *(
        "\ud83d",
        "lone \udc00 half",
        "ΟΔΥΣΣΕΥΣ ς",
        "İstanbul ıI",
        "Straße ẞ",
        "ﬁ ﬃ ǅ ㎏ ½ ™",
        "ſ K Å",
    ),
    *(
        "你好 世界",
        "こんにちは",
        "안녕 하세요",
        "مرحبا بك",
        "שלום",
        "नमस्ते",
        "สวัสดี",
        "\u202eresol a era uoy",
    ),
    *("z\u0351\u036b\u0343a\u0302\u036blgo", "a\u00a0b\u2028c\u0085d\u3000e\ufefff\u180eg\u1680h"),
    *(
        "\r\nwindows\r\nlines\r\n",
        "hahahahaha",
        "aa aaa aaaa",
        "😂😂😂😂 !!!! ....",
        "𝓵𝓸𝓼𝓮𝓻",
        "🅛🅞🅢🅔🅡",
    ),
    *("https://t.co/abc123 http://www.example.com/a?b=c", "@someone #hashtag", "$1 $& \\1 \\n"),
    *("<script>alert(1)</script>", "=1+1", "__proto__ constructor", "¤ \U000e0041 \U0010ffff"),
    *("x" * 500, "ab" * 300, "a b " * 200, "\u0301" * 300, "ㅤ", "⠀you⠀are⠀kind⠀", "\x1c\x1f"),
]


def _texts(scorer: Scorer) -> list[str]:
    chance = random.Random(0)
    written = [example.text for example in read_written() if example.split == "validation"]
    sample = chance.sample(written, 300)
    disguised = [disguise(text, chance) for disguise in DISGUISES.values() for text in sample[:16]]
    long = [text for words in (50, 65, 100, 400) for text in long_texts(written, 6, words, chance)]
    # Just clear of each threshold, on both sides.
    scores = scorer.score(written)[:, 0]
    near = [
        written[row]
        for threshold in scorer.manifest.thresholds.values()
        for side in (1, -1)
        for row in sorted(range(len(written)), key=lambda i: (side * (scores[i] - threshold)) % 1)[
            :6
        ]
    ]
    return [*AWKWARD, *sample, *disguised, *long, *near]


def write_vectors(bundle: Bundle, path: Path) -> None:
    scorer, manifest = Scorer(bundle), bundle.manifest
    texts = _texts(scorer)
    limits = [*manifest.thresholds.values(), manifest.urgent_threshold]
    lines = []
    for text, ids, row in zip(
        texts, scorer.encoder.encode(texts), scorer.score(texts).tolist(), strict=True
    ):
        # Within the tolerance of a threshold, either verdict is right.
        if any(abs(score - limit) < 1e-4 for score in row for limit in limits):
            continue
        verdicts = {name: decide([row], manifest, name)[0] for name in STRICTNESS}
        vector = {
            "text": text,
            "ids": ids,
            "score": round(row[0], 6),
            "scores": {
                name: round(score, 6) for name, score in verdicts["balanced"].scores.items()
            },
            "verdicts": {
                name: {
                    "flagged": verdict.flagged,
                    "category": verdict.category,
                    "urgent": verdict.urgent,
                }
                for name, verdict in verdicts.items()
            },
        }
        lines.append(json.dumps(vector, separators=(",", ":")))
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_text("[\n" + ",\n".join(lines) + "\n]\n")
