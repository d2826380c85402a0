from importlib.util import find_spec

import pytest
from conftest import require

from thesaurus import Builder, Thesaurus
from thesaurus.annotate import models
from thesaurus.errors import ThesaurusError


def test_a_verb_is_found_by_its_dictionary_form_and_others(tmp_path):
    require(find_spec("sudachipy"), "the extra 'ja'")
    text = tmp_path / "text.ja"
    text.write_text("古いファイルを削除します。\n彼は手紙を書いた。\n", "utf-8")
    Builder(tmp_path / "ja.db", jobs=1).add(text)
    with Thesaurus(tmp_path / "ja.db") as thesaurus:
        for form, word in {
            "削除する": "削除する",
            "削除した": "削除する",
            "書きます": "書く",
        }.items():
            assert [entry.word for entry in thesaurus.find(form)] == [word]


def test_the_message_names_the_missing_extra(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(ThesaurusError, match=r"\.\[ja\]"):
        models.choose_annotator("ja", print)
