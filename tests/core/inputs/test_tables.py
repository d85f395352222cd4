import csv
import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from feedveil import FeedveilError
from feedveil.inputs.tables import read_table, text_column
from support.workbooks import as_xlsx, crafted

POSTS = ["NA", "café, “quoted”; €5", 'two\nlines with "quotes"', "=1+1"]


def read(content, name="posts.csv", column=None):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    table = read_table(file, [text_column(column)])
    return [table.value(row, "text") for row in table.rows]


def as_csv(rows, separator=",", ending="\n"):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator=ending).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("above", [[], [["Messages"], []], [["Comments", ""], ["", ""]]])
def test_a_file_as_people_save_it(encoding, separator, above):
    rows = [*above, ["ID", " Text "], *enumerate(POSTS[:2]), ["", ""], *enumerate(POSTS[2:]), []]
    assert read(as_csv(rows, separator, "\r\n").encode(encoding)) == POSTS


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_any_texts_come_back_unchanged(texts, separator):
    # In a TSV, a tab on a new line starts a row.
    assume(separator != "\t" or not any(re.search("[\r\n].*\t", text) for text in texts))
    assert read(as_csv([["id", "text"], *enumerate(texts)], separator, "\r\n")) == texts


@given(st.lists(st.text(), min_size=1), st.booleans())
def test_any_texts_come_back_from_json(texts, as_array):
    objects = [{"id": number, "Body": text} for number, text in enumerate(texts)]
    content = json.dumps(objects, indent=1) if as_array else "\n".join(map(json.dumps, objects))
    assert read(content, "<stdin>") == texts


SOUND = {
    "a.csv": as_csv([["id", "text"], *enumerate(POSTS)]).encode(),
    "a.txt": as_csv([["id", "text"], *enumerate(POSTS)], "\t").encode("utf-16"),
    "a.json": json.dumps([{"text": post} for post in POSTS]).encode(),
    "a.jsonl": b'{"text": "a", "tags": [1]}\n' * 3,
    "a.xlsx": as_xlsx([["id", "text"], *enumerate(POSTS[:3])]),
}


@given(st.sampled_from(sorted(SOUND)), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=8))
def test_any_damage_gives_texts_or_our_own_error(name, where, lost, added):
    cut = int(where * len(SOUND[name]))
    with suppress(FeedveilError):
        texts = read(SOUND[name][:cut] + added + SOUND[name][cut + lost :], name)
        assert all(isinstance(text, str) for text in texts)


def test_the_table_is_found_among_a_workbooks_sheets():
    table, notes = [["id", "text"], [1, "a"]], [["Comments"], ["Exported on Monday"]]
    assert read(as_xlsx([], [["About"]], notes, table, notes), "posts.xlsx") == ["a"]


def test_excels_spelling_of_a_line_break_is_undone():
    row = '<row><c t="s"><v>0</v></c></row>'
    assert read(crafted(row, strings="<si><t>a_x000D_\nb</t></si>"), "a.xlsx") == ["a\r\nb"]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('1\t"so you say\n2\tfine\n3\tthe end"\n', ['"so you say', "fine", 'the end"']),
        ('1\t"Hi" she said\n2\t"never closed\n', ['"Hi" she said', '"never closed']),
        ('1\t"two\nlines"\n2\t"a ""b"""\n', ["two\nlines", 'a "b"']),
    ],
)
def test_a_quote_in_a_tsv_never_takes_in_the_next_row(content, texts):
    assert read(f"id\ttext\n{content}", "posts.tsv") == texts


def test_whatever_is_chosen_or_left_out_is_said():
    file = io.BytesIO(b"Our class\n\nPost,Likes,Comments\nhello,1,12\nTotal,1,12\n")
    table = read_table(file, [text_column()])
    assert [table.value(row, "text") for row in table.rows] == ["hello"]
    assert table.notes == [
        "The header is row 3. Rows left out above it, as titles: 1.",
        "The text is read from the column 'Post'.",
        "Row 5 is a total, and was left out.",
    ]


def test_a_long_json_array():
    posts = [f"post number {number} " * 8 for number in range(20_000)]
    assert read(json.dumps([{"text": post} for post in posts]), "posts.json") == posts


def test_a_sheet_can_be_chosen():
    file = io.BytesIO(as_xlsx([["text"], ["a"]], [["text"], ["b"]]))
    assert next(read_table(file, [text_column()], sheet="sheet 2").rows).cells == {"text": "b"}


def test_a_formula_with_no_value_matters_only_in_a_wanted_column():
    assert read(as_xlsx([[], [None, "text", "sum"], [None, "a", "=1+1"]]), "a.xlsx") == ["a"]


def test_a_workbook_with_a_title():
    rows = [["Report"], [], ["id", "Message", "note"], [1, "NA"], [], [2, 12, "x"]]
    assert read(as_xlsx(rows), "posts.xlsx") == ["NA", "12"]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("posts.txt", "message\nhi, you\n\nbye, you\n", ["message", "hi, you", "bye, you"]),
        ("posts.txt", "id\ttext\n1\thello\n", ["hello"]),
        ("posts.txt", "", []),
        ("<stdin>", "hello there\nsecond, post\n", ["hello there", "second, post"]),
        ("<stdin>", "id,text\n1,hello\n", ["hello"]),
        ("<stdin>", '{"body": "hello"}\n\n{"body": null}\n', ["hello", ""]),
        ("posts.csv", "text\nhello, you\nhi, message\nbye\n", ["hello, you", "hi, message", "bye"]),
        ("posts.csv", "text,comment\na,b\n", ["a"]),
        ("posts.csv", "id,text\n", []),
        ("posts.csv", 'id, text\n1, "hi, you"\n2, bye\n', ["hi, you", "bye"]),
        ("posts.csv", "```csv\nid,text\n1,a\n2,```\n```\n", ["a", "```"]),
        ("posts.json", "[]", []),
        ("posts.jsonl", '{"text": "a"}\n{"photo": "b"}\n', ["a", ""]),
        ("<stdin>", "hello\nyou loser\nComment\n", ["hello", "you loser", "Comment"]),
        ("posts.csv", ",type,text\n0,comment,a\n1,post,b\n", ["a", "b"]),
        ("posts.csv", "text\n\x1b[31m\x07\n", ["\x1b[31m\x07"]),
    ],
)
def test_the_kind_of_file_is_found(name, content, texts):
    assert read(content, name) == texts


def bomb():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    return buffer.getvalue()


BAD_FILES = {
    "no text column": ("a.csv", "id,question,answer\n1,a,b\n", "'id', 'question', 'answer'"),
    "a cell named like a header": ("a.csv", "id,type,said\n1,comment,a\n2,post,b\n", "'said'"),
    "two text columns": ("a.csv", "comment,message\na,b\n", "more than one.*'comment', 'message'"),
    "piped table": ("<stdin>", "id,question\n1,a\n2,b\n", "--text-column"),
    "empty": ("a.csv", "\n\n", "is empty"),
    "stray separator": ("a.csv", "id,text\n1,ok\n2,hello, you\n", "Row 3 .* 3 cells"),
    "open quote": ("a.csv", 'id,text\n1,"open\n2,lost\n', "Line 2 .* quotes"),
    "endless line": ("a.txt", "x" * 3_000_000, "Line 1 .* over 2,000,000"),
    "broken JSON": ("a.jsonl", '{"text": "a"}\n{"text": \n', "Line 2"),
    "header or post": ("a.csv", "hello\nyou loser\nComment\nbye\n", "Row 3 .* header or a post"),
    "counts": ("a.csv", "Author,Title,Likes,Comments\na,hi,3,12\n", "only numbers in 'Comments'"),
    "unknown chat": ("a.txt", "[10:02] <crane> kys\n" * 3, "looks like a chat"),
    "formula": ("a.xlsx", as_xlsx([["text"], ["a"], ["=A2"]]), "row 3 .* no saved value"),
    "far corner": (
        "a.xlsx",
        crafted('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        "over 20,000,000 cells",
    ),
    "one text in every row": (
        "a.xlsx",
        crafted(
            '<row><c t="s"><v>0</v></c></row>' * 999, strings=f"<si><t>{'a' * 30_000}</t></si>"
        ),
        "over 20,000,000 characters",
    ),
    "nested text": ("a.jsonl", '{"text": ["a"]}\n', "row 1 .* not text"),
    "deep": ("a.jsonl", '{"text": "", "x": ' + "[" * 200 + "]" * 200 + "}", "nested over 100"),
    "very deep": ("a.jsonl", '{"x": ' + "[" * 100_000, "nested over 100"),
    "picture": ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
    "cut workbook": ("a.xlsx", as_xlsx([["text"]])[:500], "not a readable .xlsx"),
    "endless row": ("a.csv", "id,text\n" + '"a\n",' * 500_000, "Line 2 .* over 2,000,000"),
    "endless header": ("a.csv", "id,text" + "," * 20_000, "over 16,384 columns"),
    "array of texts": ("a.json", '["a"]', "not a JSON array of objects"),
    "deep array": ("a.json", "[" * 100_000, "nested over 100"),
    "old workbook": ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls file"),
    "two tables": ("a.xlsx", as_xlsx([["text"]], [["post"]]), "'Sheet 1', 'Sheet 2'.*--sheet"),
    "entities": ("a.xlsx", crafted(doctype='<!DOCTYPE a [<!ENTITY b "c">]>'), "DOCTYPE"),
    "one text many times": (
        "a.xlsx",
        crafted(
            "<row>" + '<c t="s"><v>0</v></c>' * 99 + "</row>",
            strings=f"<si><t>{'a' * 30_000}</t></si>",
        ),
        "Row 2.* 2,000,000 characters",
    ),
    "bomb": ("a.xlsx", bomb(), "unpacks to 30,000,000"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_names_its_fault(case):
    name, content, message = BAD_FILES[case]
    with pytest.raises(FeedveilError, match=message):
        read(content, name)
