"""The steps of tokenizer.json that undo disguises.

Each pattern must mean the same to Rust's regex engines and to JavaScript's: no flags, no groups
in a replacement, and no lookbehind of varying length.
"""

import json
from collections.abc import Callable
from typing import Any

from tokenizers import Tokenizer

Step = dict[str, Any]

# Letters that NFKD leaves alone: Cyrillic, Greek, small capitals and struck-through forms.
LOOK_ALIKES = {
    "a": "аАαΑɑᴀДдΔΛ",
    "b": "вВЬьβΒʙƅ",
    "c": "сСςᴄ¢ƈ",
    "d": "ԁᴅđĐ∂",
    "e": "еЕεΕΣєЄᴇɛ",
    "f": "ꜰƒғ",
    "g": "ɡɢԍԌ",
    "h": "һҺнНΗʜħ",
    "i": "іІιΙıɪɩ",
    "j": "јЈϳᴊ",
    "k": "кКκΚᴋ",
    "l": "ӏӀʟłŁ",
    "m": "мМΜᴍ",
    "n": "пηΝɴոиИ",
    "o": "оОοΟσᴏøØօ",
    "p": "рРρΡᴘ",
    "q": "ԛԚꞯ",
    "r": "гяЯʀ",
    "s": "ѕЅꜱ",
    "t": "тТτΤᴛŧ",
    "u": "υμᴜսʋ",
    "v": "νѵѴᴠ",
    "w": "ԝԜωшѡᴡ",
    "x": "хХχΧ",
    "y": "уУүҮγΥʏ",
    "z": "Ζᴢ",
}
# Where A is, in the alphabets of white-on-black circles, of squares, and of flag letters.
BOXED_ALPHABETS = (0x1F150, 0x1F170, 0x1F1E6)

# Folded even in numbers: telling words from numbers costs more time than all other steps
# together, and the model learns numbers in their folded form.
LEET = {"a": "4", "e": "3", "i": "1", "o": "0", "s": "5$", "t": "7"}

# Quotation marks go too: a threat inside them is still a threat.
_INVISIBLE = "[\\p{M}\\p{Cf}\u115f\u1160\U0001f3fb-\U0001f3ff'’‘ʼ`\"“”„«»]"
_LINK_NOISE = r"https?://(?:t\.co/[0-9A-Za-z]+|www\.)?"
# Only known tags, with no space in a value, so that brackets cannot be used to hide words.
_ATTRIBUTES = r"(?: (?:class|id|href|style|color)=[^ <>]{1,200}){0,3} ?/?>"
_INLINE_TAG = rf"</?(?:[abiqsu]|em|strong|span|font|code|mark|small|sub|sup|del|ins){_ATTRIBUTES}"
_BLOCK_TAG = rf"</?(?:p|br|div|li|ul|ol|h[1-6]|pre|blockquote){_ATTRIBUTES}"
_DISCORD_MENTION = "<[@#][!&]?[0-9]{1,25}>"
_QUOTE_ENTITY = "&(?:quot|apos|#39|#x27|zwn?j|shy);"
# Markdown's bold, italics, spoilers and strikes. Three stars or more stand for a word's letters.
_EMPHASIS = r"\*(?<!\*\*)\*?(?!\*)|\|\||~~|__"
LINE_BREAK = "¶"
_SPACE = "[\\p{Z}\\p{Cc}\u2800]"
# The handles that open a reply. Later in a text, an @ may be the "a" of a disguised word.
_LEADING_MENTIONS = f"^[ {LINE_BREAK}]*(?:@[a-z0-9_.-]{{1,30}}[,:]?[ {LINE_BREAK}]+)+"
_GAP = f"[ .*_/{LINE_BREAK}-]"
_GAP_BETWEEN_LONE_LETTERS = (
    f"{_GAP}(?<=[a-z].)(?<![a-z0-9@][a-z].){_GAP}{{0,4}}(?=[a-z](?![a-z0-9@]))"
)
_ALL_BUT_THE_LAST_OF_THREE_OR_MORE = r"(.)\1+(?=\1)"
# Python and JavaScript merge unknown tokens differently, so none may reach the model.
OTHER_SYMBOL = "¤"


def replace(pattern: str, content: str) -> Step:
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def _fold_to(letter: str) -> Step:
    boxed = "".join(chr(start + ord(letter) - ord("a")) for start in BOXED_ALPHABETS)
    return replace(f"[{LOOK_ALIKES[letter]}{LEET.get(letter, '')}{boxed}]", letter)


def normaliser_steps(symbols: str | None = None) -> list[Step]:
    """The steps. Given the non-ASCII symbols that have a token, all others become one symbol."""
    steps = [
        {"type": "NFKD"},
        replace(f"{_INVISIBLE}+|{_LINK_NOISE}|{_QUOTE_ENTITY}", ""),
        replace(f"{_INLINE_TAG}|{_EMPHASIS}", ""),
        replace(f"{_BLOCK_TAG}|[\n\r\x85\u2028\u2029]", LINE_BREAK),
        replace(f"&(?:nbsp|#160|#32|e[mn]sp|thinsp);|{_DISCORD_MENTION}", " "),
        # Or "k111" would fold to a stretched "ki".
        {"type": "Replace", "pattern": {"String": "111"}, "content": "ill"},
        *map(_fold_to, LOOK_ALIKES),
        {"type": "Lowercase"},
        replace(f"{_SPACE}{_SPACE}+|[\\p{{Cc}}\u1680\u2800]", " "),
        replace(f" ?{LINE_BREAK}[ {LINE_BREAK}]*", LINE_BREAK),
        # With no line breaks left, ^ means the same to every regex engine.
        replace(_LEADING_MENTIONS, ""),
        replace(_GAP_BETWEEN_LONE_LETTERS, ""),
        replace(_ALL_BUT_THE_LAST_OF_THREE_OR_MORE, ""),
    ]
    return steps if symbols is None else [*steps, replace(f"[^ -~{symbols}]+", OTHER_SYMBOL)]


def tokenizer_json(steps: list[Step], pieces: list[tuple[str, float]]) -> str:
    """Unigram pieces carry no word boundary, so letters run together still split into words."""
    spec: dict[str, Any] = {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [],
        "normalizer": {"type": "Sequence", "normalizers": steps},
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "post_processor": None,
        "decoder": None,
        "model": {"type": "Unigram", "unk_id": 0, "vocab": pieces, "byte_fallback": False},
    }
    return json.dumps(spec, ensure_ascii=False, separators=(",", ":"))


def build_normaliser() -> Callable[[str], str]:
    tokenizer = Tokenizer.from_str(tokenizer_json(normaliser_steps(), [(OTHER_SYMBOL, 0.0)]))
    return tokenizer.normalizer.normalize_str
