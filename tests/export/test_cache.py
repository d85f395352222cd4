from feedveil_export.support.cache import code_of


def test_a_key_covers_code_that_is_imported_indirectly_and_no_other(tmp_path, monkeypatch):
    package = tmp_path / "feedveil_toy"
    package.mkdir()
    sources = {
        "__init__": "",
        "stage": "from feedveil_toy import helper",
        "helper": "def swap():\n    from feedveil_toy.words import WORDS",
        "words": "WORDS = ['a']",
        "unused": "",
    }
    for name, source in sources.items():
        (package / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    key = code_of("feedveil_toy.stage")

    (package / "unused.py").write_text("changed = True")
    (package / "words.py").write_text("WORDS = ['a']  # A comment changes no result.")
    assert code_of("feedveil_toy.stage") == key
    (package / "words.py").write_text("WORDS = ['b']")
    assert code_of("feedveil_toy.stage") != key
