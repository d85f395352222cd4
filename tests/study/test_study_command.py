import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from feedveil.cli import main
from feedveil_study import parts, vote
from feedveil_study.ann_drl import experiment as ann_drl
from feedveil_study.bully_lda import experiment as bully_lda
from feedveil_study.bully_lda import reductions
from feedveil_study.command import PAPERS
from feedveil_study.findings import Table
from feedveil_study.own_file import OwnFile
from feedveil_study.paper import Paper
from support.study import planted

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.usefixtures("small_lexicons")


def labelled_file(folder, names=("no", "yes"), rows=40, name="mine.csv"):
    data = planted(rows, len(names))
    lines = [f"{text};{names[label]}" for text, label in zip(data.texts, data.labels, strict=True)]
    (folder / name).write_text("\n".join(["Message;Label", *lines]))
    return folder / name


def study(path, *arguments):
    out = ["--out", str(path.parent / "out")]
    return CliRunner().invoke(main, ["study", "--data", str(path), *out, *arguments])


def test_papers_and_the_common_table_run_on_the_smallest_file(tmp_path, monkeypatch):
    # The other two papers need pretrained models, and have their own tests.
    monkeypatch.setattr(
        parts, "PAPERS", {number: PAPERS[number] for number in ("000", "001", "004")}
    )
    monkeypatch.setattr(ann_drl, "TRAIN_SHARES", (0.9,))
    monkeypatch.setattr(bully_lda, "FOLDS", 2)
    monkeypatch.setattr(bully_lda, "TOPIC_COUNTS", (2,))
    monkeypatch.setattr(reductions, "ITERATIONS", 2)
    chosen = [f"--paper={part}" for part in [*parts.PAPERS, "common"]]
    result = study(labelled_file(tmp_path, name="$^$.csv"), *chosen)
    assert result.exit_code == 0, result.output
    assert "published" not in result.stdout
    common = (tmp_path / "out" / "common.md").read_text()
    assert re.search(rf"\| {vote.VOTE} \| 000 \| 1.000 ", common)
    assert re.search(r"\| Feedveil \S+ \| shipped \|", common)
    for report in (tmp_path / "out").glob("0*.md"):
        [picture] = re.findall(r"\]\((.+)\)", report.read_text())
        assert (report.parent / picture).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("names", "rows", "arguments", "cause"),
    [
        (("no", "yes"), 30, [], "has 15 labelled 'harmless'"),
        (("no", "no"), 60, [], "has 0 labelled 'bullying'"),
        (("age", "religion"), 40, [], "has the label 'age'"),
        (("age", "Age"), 40, ["--paper=002"], "at least two classes"),
        (("no", "yes"), 40, ["--label-column=verdict"], "no 'verdict' column"),
        (("no", "yes"), 40, ["--paper=trials"], "leave out --data"),
        (("no", "yes"), 40, ["--paper=7"], "'000', '001'"),
    ],
)
def test_a_mistake_is_named_before_any_work(tmp_path, names, rows, arguments, cause):
    result = study(labelled_file(tmp_path, names, rows), *arguments)
    assert result.exit_code
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_file_without_words_is_refused(tmp_path):
    rows = [f"{'😀' * row},{row % 2}" for row in range(1, 50)]
    (tmp_path / "faces.csv").write_text("\n".join(["text,label", *rows]), "utf-8")
    assert "has only 0 different ones" in study(tmp_path / "faces.csv").stderr


@pytest.mark.parametrize(
    ("names", "classes"),
    [
        (("NO", "1", "Yes", "0.1"), ("harmless", "bullying")),
        (("threat", "none", "Self harm"), ("harmless", "self_harm", "threat")),
        (("Not cyberbullying", "age", "not_cyberbullying"), ("age", "not_cyberbullying")),
    ],
)
def test_classes_come_from_the_labels_however_they_are_spelt(tmp_path, names, classes):
    assert OwnFile(labelled_file(tmp_path, names, rows=120)).multiclass.classes == classes


def test_each_page_gets_the_findings_that_it_has_a_place_for(tmp_path, monkeypatch):
    tables = [Table(name, f"About {name}.", ["x"], [["1"]]) for name in ("short", "long")]
    monkeypatch.setattr(parts, "load_paper", lambda _: Paper("A paper", lambda _: tables, list))
    pages = {table.name: tmp_path / f"{table.name}.md" for table in tables}
    for name, page in pages.items():
        page.write_text(f"<!-- {name} -->\n<!-- /{name} -->\n")
    options = [f"--out={tmp_path / 'out'}", *(f"--page={page}" for page in pages.values())]
    result = CliRunner().invoke(main, ["study", "--paper=000", *options])
    assert result.exit_code == 0, result.output
    for name, page in pages.items():
        assert re.findall(r"About (\w+)", page.read_text()) == [name]


def test_every_place_in_the_pages_that_make_study_refreshes_is_filled_once():
    pages = re.findall(r"--page (docs/papers[\w.-]+)", (ROOT / "Makefile").read_text("utf-8"))
    text = "".join((ROOT / page).read_text("utf-8") for page in pages)
    places = dict(re.findall(r"<!-- ([\w-]+) -->\n(.*?)<!-- /\1 -->", text, re.DOTALL))
    assert len(places) == text.count("<!-- /")
    assert {"common", "common-speed"} <= set(places)
    assert [name for name, block in places.items() if not block.strip()] == []
