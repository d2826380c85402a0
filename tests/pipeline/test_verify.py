"""Text that would teach the wrong thing is refused, and sound text never."""

import random
import re
from contextlib import closing

import pytest
from conftest import DATA
from helpers import PAIRS, run, write_pair

from thesaurus import ThesaurusError
from thesaurus.data.sources import SourceSpec
from thesaurus.pipeline.read import Intake
from thesaurus.readers import open_sources

GERMAN, ENGLISH = map(list, zip(*PAIRS, strict=True))


def verify(folder, *paths):
    for opened in open_sources(SourceSpec(paths)):
        with closing(Intake(opened, False, folder)) as intake:
            intake.verify()
    return intake.source.sentences


@pytest.mark.parametrize(("start", "shift"), [(0, 1), (0, 40), (200, 1), (400, 3)])
def test_a_shift_is_refused_with_its_place(tmp_path, start, shift):
    pairs = list(zip(GERMAN, ENGLISH[:start] + ENGLISH[start + shift :], strict=False))
    with pytest.raises(ThesaurusError, match="do not translate each other") as refusal:
        verify(tmp_path, *write_pair(tmp_path, "shifted", pairs))
    place = re.search(r"from (the start|about line (\d+))", str(refusal.value))
    assert abs(int(place[2] or 0) - start) < 30


def test_a_long_bad_run_in_the_middle_is_refused(tmp_path):
    english = ENGLISH[:200] + ENGLISH[201:401] + ENGLISH[400:]
    with pytest.raises(ThesaurusError, match="about line"):
        verify(tmp_path, *write_pair(tmp_path, "a", list(zip(GERMAN, english, strict=True))))


@pytest.mark.parametrize("langs", [("en", "de"), ("fr", "en"), ("de", "ru")])
def test_wrong_labels_are_refused(tmp_path, langs):
    with pytest.raises(ThesaurusError, match=r"looks like '(de|en)'"):
        verify(tmp_path, *write_pair(tmp_path, "a", PAIRS, langs))


def test_a_refusal_writes_nothing_and_force_overrides_it(tmp_path):
    files = write_pair(tmp_path, "a", list(zip(GERMAN[:200], ENGLISH[1:], strict=False)))
    assert "--force" in run("add", tmp_path / "a.db", *files).stderr
    assert not (tmp_path / "a.db").exists()
    forced = run("add", tmp_path / "a.db", *files, "--force", "--no-score", "--jobs", 1)
    assert "200 pairs" in forced.stdout


@pytest.mark.parametrize("seed", range(5))
def test_noisy_sorted_and_terse_text_passes(tmp_path, seed):
    generator = random.Random(seed)
    pairs = generator.sample(PAIRS, generator.randrange(100, 600))
    noisy = [
        (de, generator.choice(ENGLISH) if generator.random() < 0.15 else en) for de, en in pairs
    ]
    by_length = sorted(pairs, key=lambda pair: len(pair[1]))
    words = [(de.split()[-1], en.split()[-1]) for de, en in pairs]
    capitals = [(de.upper(), en.upper()) for de, en in pairs]
    for each in noisy, by_length, words, capitals:
        assert verify(tmp_path, *write_pair(tmp_path, "a", each)) >= 90
    assert verify(tmp_path, DATA / "sample.zh-en.tsv")


def test_sentences_from_a_few_templates_pass(tmp_path):
    verbs = {"delete": "löschen", "change": "ändern", "save": "speichern", "check": "prüfen"}
    pairs = [
        (f"Sie können Bild {number} jetzt {de}.", f"You can {en} image {number} now.")
        for number in range(200)
        for en, de in verbs.items()
    ]
    assert verify(tmp_path, *write_pair(tmp_path, "a", pairs)) == 800


@pytest.mark.parametrize("corpus", ["de-en/europarl", "zh-en/zh-tatoeba", "software/help-fr"])
def test_real_corpora_pass(shared, tmp_path, corpus):
    assert verify(tmp_path, *sorted((shared / "data").glob(f"{corpus}.*.gz"))) > 10_000
