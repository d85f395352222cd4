"""The vectors that Python and the browser both replay. All their texts are our own."""

import json
import random
from pathlib import Path

from feedveil.bundle import STRICTNESS, Bundle
from feedveil.detector import Detector, Verdict
from feedveil.files import replacing
from feedveil.scorer import Scorer
from feedveil_export.augment.disguises import DISGUISES
from feedveil_export.augment.wrappings import WRAPPINGS, long_texts
from feedveil_export.bundle.blend import FOREIGN
from feedveil_export.data.example import URGENT
from feedveil_export.data.written import read_written

# Its floats differ in the last bit between machines, and can then round to another byte.
SECOND_LOOK_TOLERANCE = 0.025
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
    sample = chance.sample(written, 480)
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
    grave = [e.text for e in read_written() if e.split == "validation" and e.kind in URGENT]
    wrapped = [
        wrap(text, chance) for wrap in WRAPPINGS.values() for text in chance.sample(grave, 4)
    ]
    return [*AWKWARD, *sample, *disguised, *wrapped, *long, *near]


def _answers(verdict: Verdict, looks_foreign: bool) -> dict[str, object]:
    names = ("flagged", "category", "urgent", *(() if looks_foreign else ("sensitive",)))
    return {name: getattr(verdict, name) for name in names}


def _is_close_call(verdict: Verdict, row: list[float], limits: list[float], gap: float) -> bool:
    """Within the tolerance of a threshold, or of a tie, either answer is right."""
    second, first = sorted(verdict.scores.values())[-2:]
    is_tied = verdict.flagged and first - second < 2 * gap
    is_tied |= (
        verdict.flagged and abs(max(map(verdict.scores.__getitem__, URGENT)) - row[0] / 2) < 2 * gap
    )
    return is_tied or any(abs(score - limit) < gap for score in row for limit in limits)


def write_vectors(bundle: Bundle, path: Path) -> None:
    """Each has the first stage's score alone too, which every machine must match closely."""
    scorer, manifest = Scorer(bundle), bundle.manifest
    texts = _texts(scorer)
    verdicts = {level: Detector(bundle, level).predict(texts) for level in STRICTNESS}
    first = Scorer(bundle, fast=True).score(texts)[:, 0].tolist()
    limits = [*manifest.thresholds.values(), manifest.urgent_threshold]
    lines = []
    for place, row in enumerate(scorer.score(texts)[:, : FOREIGN + 1].tolist()):
        # The two languages' libraries may differ on which language it is.
        looks_foreign = row.pop() > 0 or bool(verdicts["strict"][place].unchecked)
        verdict = verdicts["balanced"][place]
        looked_again = abs(verdict.score - first[place]) > 1e-6
        tolerance = SECOND_LOOK_TOLERANCE if looked_again else 1e-4
        edges = [*limits, manifest.sensitive_threshold]
        if (looks_foreign and row[0] >= min(limits)) or _is_close_call(
            verdicts["strict"][place], row, edges, tolerance
        ):
            continue
        vector = {
            "text": texts[place],
            "ids": scorer.encoder.encode([texts[place]])[0],
            "tolerance": tolerance,
            "fast_score": round(first[place], 6),
            "score": round(verdict.score, 6),
            "scores": {name: round(score, 6) for name, score in verdict.scores.items()},
            "verdicts": {
                level: _answers(verdicts[level][place], looks_foreign) for level in STRICTNESS
            },
        }
        lines.append(json.dumps(vector, separators=(",", ":")))
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_text("[\n" + ",\n".join(lines) + "\n]\n")
