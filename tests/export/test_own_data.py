import pytest
from click.testing import CliRunner

from feedveil import FeedveilError
from feedveil.cli import main
from feedveil_export.data.corpus import split_examples
from feedveil_export.data.own_data import parse_label, read_own_data
from feedveil_export.evaluation.systems import bundle_system
from feedveil_export.rebuild import Rebuild


@pytest.mark.parametrize(
    ("cell", "label"),
    [
        *(("Yes", 1), ("NO", 0), ("TRUE", 1), ("1", 1), ("0.0", 0), (" ", None)),
        *(("0.25", 0.25), ("0,25", 0.25), ("1/4", 0.25), ("25%", 0.25), ("Self-harm", 1)),
    ],
)
def test_labels_as_people_write_them(cell, label):
    assert parse_label(cell)[0] == label


def test_category_names_set_the_categories():
    named = {name for name, value in parse_label("Threat; self harm")[1].items() if value}
    assert named == {"threat", "self_harm"}


def test_errors_give_row_numbers(tmp_path):
    path = tmp_path / "my.csv"
    path.write_text("My labels\n\ntext;label\nfine;no\nodd;maybe\n;yes\nhigh;7\nnan;nan\n")
    result = CliRunner().invoke(main, ["export", "--data", str(path), "--out", str(tmp_path / "x")])
    assert result.exit_code == 1
    for problem in ("row 5 has the label 'maybe'", "row 6 has a label but no", "row 7", "row 8"):
        assert problem in result.stderr


def test_repeats_are_averaged_and_blanks_are_unknown(tmp_path):
    path = tmp_path / "my.csv"
    path.write_text("text,label\na,yes\na,no\nb,\n")
    assert [(e.text, e.label) for e in read_own_data(path)] == [("a", 0.5), ("b", None)]
    path.write_text("text,label\nb,\n")
    with pytest.raises(FeedveilError, match="no labelled row"):
        read_own_data(path)


def test_own_labels_teach_a_new_word(corpus, recipe, tmp_path):
    openings = [e.text for e in corpus.train if e.kind == "everyday" and "," not in e.text][:200]
    rows = [f"{text} {('glorbo,yes', 'flumph,no')[n % 2]}" for n, text in enumerate(openings)]
    path = tmp_path / "my.csv"
    path.write_text("\n".join(["text,label", *rows]).replace('"', ""), "utf-8")
    others = [e for e in (*corpus.train, *corpus.validation) if e.text not in openings]
    mixed = split_examples([*read_own_data(path), *others])
    assert 20 < len(mixed.test) < 60

    bundle = Rebuild(mixed, None, recipe).run(tmp_path / "bundle")
    taught, harmless = bundle_system(bundle).score(["that is so glorbo", "that is so flumph"])
    assert taught > harmless + 0.2
