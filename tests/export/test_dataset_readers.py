"""Each public set's reader, on a few model-written rows in that set's layout."""

import hashlib
import io
import json
import zipfile
from dataclasses import replace

import pytest

from feedveil_export.data.public import SOURCES, read_source
from feedveil_export.data.public.catalog import CATALOG

BAD, FINE, RUDE = "you utter fool", "nice cat", "damn rain"
# A label, or what stands for none: unknown, or unknown but likely harmless.
UNKNOWN, CALM = "unknown", "calm"
ATTACK_AND_NOT = {BAD: 1, FINE: 0}
ATTACK_AND_CALM = {BAD: 1, FINE: CALM}


def zipped(name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writing:
        writing.writestr(name, content)
    return archive.getvalue()


CONVABUSE = "user,is_abuse.-1,is_abuse.-2,is_abuse.-3,type.sex_harassment," + ",".join(
    f"type.{kind}" for kind in ("ableism", "homophobic", "racist", "sexist", "transphobic")
)
JIGSAW = (
    f"comment_text,toxic,insult\n{BAD},1,1\n{FINE},0,0\n{RUDE},1,0",
    ATTACK_AND_NOT | {RUDE: UNKNOWN},
)
HATE = f"text,label\n{BAD},1\n{FINE},0", ATTACK_AND_CALM
TWITCH = f"[0:01] owl: {FINE}\nNightbot: follow us\nwren: {RUDE}", {FINE: UNKNOWN, RUDE: UNKNOWN}
THREAD = [
    {"text": f"Title: {FINE}", "offense_label": "Safe"},
    {"text": RUDE, "offense_label": "Offensive"},
]

# What every file of the set holds, or what each holds by a part of its name; and what is read.
CASES = {
    "askfm": (
        f"question,question_sentiment,answer,answer_sentiment\n{BAD}\u200eOwl,negative,{FINE},positive",
        ATTACK_AND_NOT,
    ),
    "impermium": (f'Insult,Comment\n1,"""you utter\\x20fool"""\n0,"""{FINE}"""', ATTACK_AND_NOT),
    "olid": (
        {
            "training": f"tweet\tsubtask_c\n{RUDE}\tOTH",
            "testset": f"id\ttweet\n1\t{BAD}\n2\t{FINE}",
            "labels": "1,IND",
        },
        ATTACK_AND_NOT | {RUDE: 0},
    ),
    "cad": (
        f'labels\ttext\nPersonDirectedAbuse\t{BAD}\nAffiliationDirectedAbuse\t{RUDE}\nNeutral\t"a[linebreak]b',
        {BAD: 1, '"a\nb': 0},
    ),
    "convabuse": (
        f"{CONVABUSE}\n{BAD},0,1,0,0,0,0,0,0,0\n{BAD},0,0,0,0,0,0,0,0,0\n{FINE},0,0,0,0,0,0,0,0,0",
        {BAD: 0.5, FINE: 0},
    ),
    "gametox": (f"message,label\n{BAD},1.0\n{FINE},0.0\n{RUDE},\nпривет,0.0", ATTACK_AND_NOT),
    "conda": (f"utterance,intentClass\nnice [SEPA] cat,O\n{RUDE},E", {FINE: 0, RUDE: UNKNOWN}),
    "edos": (
        f"text,label_sexist,label_category\n{BAD},sexist,2. derogation\n{FINE},not sexist,none",
        ATTACK_AND_CALM,
    ),
    "davidson": (
        f"tweet,class,hate_speech\n{BAD},0,3\n{FINE},2,0\n{RUDE},1,0\ndamn you,1,0",
        ATTACK_AND_NOT | {RUDE: 0, "damn you": UNKNOWN},
    ),
    "jigsaw_sample": JIGSAW,
    "jigsaw_sample_5k": JIGSAW,
    "jigsaw_positives": (
        {"insult": f"comment_text\n{BAD}", "obscene": f"comment_text\n{RUDE}", "": "comment_text"},
        {BAD: 1, RUDE: UNKNOWN},
    ),
    "toxic_spans": (
        {
            "comments": f"comment_id,comment_text\n1,{BAD}\n2,{FINE}\n3,{RUDE}",
            "annotations": "comment_id,annotation,all toxic\n1,a,\n1,b,\n2,c,\n2,d,\n3,e,\n3,f,",
            "spans": "annotation,type\na,Insult\nb,Insult\ne,Insult",
        },
        ATTACK_AND_NOT | {RUDE: UNKNOWN},
    ),
    "hatemoji_build": (f"text,label_gold,type\n{BAD},1,derogation\n{FINE},0,none", ATTACK_AND_CALM),
    "euphemistic_abuse": (
        f"INSTANCE_COLUMN\tLABEL_COLUMN\n{BAD}\tABUSE \n{FINE}\tOTHER",
        ATTACK_AND_NOT,
    ),
    "identity_implicit": (f'text\tlabel\n"{BAD}"\tABUSE\tx\n{FINE}\tOTHER\tx', ATTACK_AND_NOT),
    "dynahate": HATE,
    "measuring_hate": HATE,
    "toxichat": (json.dumps({"reddit_thread": THREAD}), {FINE: CALM, RUDE: UNKNOWN}),
    "reddit_misogyny": (
        f"body,level_1,level_2\n{BAD},Misogynistic,x\n{FINE},Nonmisogynistic,None_of_the_categories",
        ATTACK_AND_CALM,
    ),
    "social_bias_frames": (
        f"post,offensiveYN,whoTarget\n{BAD},1.0,1.0\n{FINE},0.0,\n{RUDE},1.0,0.0",
        ATTACK_AND_CALM | {RUDE: UNKNOWN},
    ),
    "dreaddit": (f"text\n{FINE}", {FINE: 0}),
    "goemotions": (f"{FINE}\t0,17\ta\n{RUDE}\t3\tb", {FINE: CALM, RUDE: UNKNOWN}),
    "six_class": (
        zipped("cyberbullying_tweets.csv", f"tweet_text,cyberbullying_type\n{BAD},age"),
        {BAD: UNKNOWN},
    ),
    "paradetox": (
        {"cannot": f"INPUT:toxic_comment\n{BAD}", "": f"toxic\tneutral1\n{RUDE}\train"},
        {BAD: UNKNOWN, RUDE: UNKNOWN},
    ),
    "tweeteval": ({"emotion": RUDE, "": FINE}, {FINE: CALM, RUDE: UNKNOWN}),
    "emocontext": (
        f"turn1\tturn2\tturn3\tlabel\n{FINE}\tthe bot\t{FINE}\thappy\n{RUDE}\tthe bot\t \tangry",
        {FINE: CALM, RUDE: UNKNOWN},
    ),
    "youtube": (f"Comment\n{FINE}", {FINE: CALM}),
    "isarcasm": (f"tweet\n{FINE}", {FINE: CALM}),
    "twitch_2025": TWITCH,
    "twitch_2026": TWITCH,
    "nus_sms": (zipped("a.xml", "<all><text>me &amp;amp; u</text><text/></all>"), {"me & u": CALM}),
    "twitter_chains": ("me &amp; u\n\nok", {"me & u": UNKNOWN, "ok": UNKNOWN}),
    "figlang": (json.dumps({"context": [FINE], "response": RUDE}), {FINE: UNKNOWN, RUDE: UNKNOWN}),
    "youtube_2023": (f"comment\n[MAIN] {RUDE} [REPLY] {FINE}", {FINE: UNKNOWN}),
    "reddit_comments": (f'a,1,"&gt; {BAD}\n{FINE}",0\na,1,[deleted],0', {FINE: UNKNOWN}),
    "hatecheck": (
        f"test_case,label_gold,functionality\n{BAD} ,no,target_indiv_nh\n{FINE},no,x",
        ATTACK_AND_NOT,
    ),
    "hatemoji_check": (f"text,label_gold,functionality\n{BAD},1,x\n{FINE},0,x", ATTACK_AND_NOT),
    "noisyhate": (f"clean_version,perturbed_version\n{BAD},f00l", {BAD: UNKNOWN, "f00l": UNKNOWN}),
    "identity_templates": (
        "template,toxicity,phrase\nverb_adj,nontoxic,hug owls\nx,toxic,owls stink\nx,nontoxic,hi",
        {"hug owls": 0},
    ),
    "dialect_pairs": ({"aave": FINE, "sae": RUDE}, {FINE: UNKNOWN, RUDE: UNKNOWN}),
}


def write_set(data, contents, folder):
    """Gives the catalog's entry as it would be for these files."""
    by_part = contents if isinstance(contents, dict) else {"": contents}
    hashes = {}
    for path in data.files:
        content = next(content for part, content in by_part.items() if part in path)
        content = content if isinstance(content, bytes) else content.encode()
        file = folder / data.repo / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        hashes[path] = hashlib.sha256(content).hexdigest()
    return replace(data, files=hashes)


def label_of(example):
    if example.label is not None:
        return example.label
    return CALM if example.likely_harmless else UNKNOWN


@pytest.mark.parametrize("name", SOURCES)
def test_a_set_is_read_with_our_meaning_of_its_labels(name, tmp_path, monkeypatch):
    contents, expected = CASES[name]
    monkeypatch.setenv("FEEDVEIL_DATA_DIR", str(tmp_path))
    monkeypatch.setitem(CATALOG, name, write_set(CATALOG[name], contents, tmp_path))
    read = {(example.text, label_of(example)) for example in read_source(name)}
    assert read == set(expected.items())
