"""Accepting, rejecting and adding synonyms."""

import shutil
import tempfile

import pytest
from helpers import run
from hypothesis import given
from hypothesis import strategies as st

from thesaurus import Builder, Thesaurus, ThesaurusError
from thesaurus.data.cells import guarded, unguarded


@pytest.fixture
def thesaurus(db):
    with Thesaurus(db) as opened:
        yield opened


def listed(thesaurus, term, **options):
    return [synonym.word for synonym in thesaurus.lookup(term, limit=None, **options).synonyms]


STEPS = st.lists(
    st.tuples(st.sampled_from(["accept", "accept", "reject", "reject", "forget", "undo"]),
              st.integers(0, 4), st.integers(1, 4)),
    max_size=12,
)  # fmt: skip


@pytest.mark.parametrize(
    ("pos", "terms"),
    [
        ("VERB", ["anfangen", "beginnen", "aufbauen", "errichten", "bauen"]),
        (
            "verb-object",
            [
                "turn on the light",
                "solve the problem",
                "make a decision",
                "take a decision",
                "fix light",
            ],
        ),
    ],
)
@given(steps=STEPS)
def test_lists_follow_any_run_of_decisions(demo_db, pos, terms, steps):
    with tempfile.TemporaryDirectory() as folder, Thesaurus(shutil.copy(demo_db, folder)) as opened:
        scored = {term: listed(opened, term, pos=pos) for term in terms}
        history = [{}]  # each state maps pairs to verdicts, the oldest decision first
        for action, first, offset in steps:
            one, other = terms[first], terms[(first + offset) % len(terms)]
            pair, state = frozenset((one, other)), dict(history[-1])
            if action == "undo" and len(history) > 1:
                opened.undo()
                history.pop()
            elif action in ("accept", "reject") or (action == "forget" and pair in state):
                if action != "accept" and not all(opened.find(t, pos=pos) for t in pair):
                    continue
                getattr(opened, action)(one, other, pos=pos)
                if state.get(pair) != action:
                    state.pop(pair, None)
                history.append(state if action == "forget" else state | {pair: action})
        for term in terms:
            decided = {min(p - {term}): verdict for p, verdict in history[-1].items() if term in p}
            expected = [other for other, verdict in decided.items() if verdict == "accept"]
            expected += [other for other in scored[term] if other not in decided]
            synonyms = opened.lookup(term, pos=pos, limit=None).synonyms
            assert [(s.rank, s.word) for s in synonyms] == list(enumerate(expected, 1))
        assert len(opened.decisions()) == len(history[-1])


def test_decisions_survive_every_build_command(thesaurus):
    thesaurus.reject("anfangen", "beginnen")
    thesaurus.add("fing an", "Gas geben")
    thesaurus.accept("heavy rain", "heavy decision")
    builder = Builder(thesaurus.path, jobs=1)
    for change in builder.score, builder.rebuild, lambda: builder.remove("sample"):
        change()
        assert listed(thesaurus, "anfangen")[0] == "Gas geben"
        assert "beginnen" not in listed(thesaurus, "anfangen")
        assert "anfangen" not in listed(thesaurus, "beginnen")
        assert listed(thesaurus, "heavy decision") == ["heavy rain"]
    assert thesaurus.undo()[0].state == "undecided"


def test_a_pair_that_the_sources_lack_is_found_by_other_readers(thesaurus):
    with pytest.raises(ThesaurusError, match="--lang en --pos noun"):
        thesaurus.add("Größenwahn", "Hybris")
    with Thesaurus(thesaurus.path) as other:
        assert not listed(other, "hybris")
        thesaurus.add("Größenwahn", "Hybris", lang="de", pos="noun")
        assert listed(other, "hybris") == ["Größenwahn"]
        assert listed(other, "groessenwahn") == ["Hybris"]
        assert other.complete("hyb") == ["Hybris"]


def test_why_names_a_decision(thesaurus):
    thesaurus.reject("anfangen", "beginnen")
    answer = thesaurus.why("beginnen", "anfangen")
    assert (answer.decision, answer.rank) == ("rejected", None)
    assert answer.shared


@pytest.mark.parametrize(
    ("action", "terms", "message"),
    [
        ("accept", ("anfangen", "fing an"), "two different"),
        ("accept", ("anfangen", "decision"), "one language"),
        ("accept", ("anfangen", " "), "empty"),
        ("accept", ("take a decision", "xyzzy decision"), "not a matching collocation"),
        ("reject", ("anfangen", "beginen"), "Did you mean: beginnen"),
        ("forget", ("anfangen", "beginnen"), "Nothing was decided"),
        ("forbid", ("turn", "on"), "in quotes"),
        ("undo", (), "nothing to undo"),
    ],
)
def test_mistakes_change_nothing(thesaurus, action, terms, message):
    with pytest.raises(ThesaurusError, match=message):
        getattr(thesaurus, action)(*terms)
    assert not thesaurus.decisions()


def test_decisions_go_to_tsv_and_back(thesaurus, demo_db, tmp_path):
    for word in "=SUM(1)", '"+1"', "'-x", "@a\x1b\tb", "开始", "it's":
        thesaurus.add("anfangen", word)
    thesaurus.reject("make a decision", "take a decision")
    saved = tmp_path / "decisions.tsv"
    assert run("decisions", thesaurus.path, "--save", saved).exit_code == 0
    cells = saved.read_text("utf-8").replace("\n", "\t").split("\t")
    assert not [cell for cell in cells if cell.lstrip('"').startswith(tuple("=+-@"))]
    saved.write_text(saved.read_text("utf-8"), "utf-16", newline="\r\n")  # as Excel saves it
    with Thesaurus(shutil.copy(demo_db, tmp_path / "other.db")) as other:
        assert other.load_decisions(saved) == other.decisions() == thesaurus.decisions()
        assert other.lookup("anfangen") == thesaurus.lookup("anfangen")
        other.undo()
        assert not other.decisions()


@given(st.text("='\" +-@a"))
def test_the_guard_against_formulas_comes_off_again(text):
    assert unguarded(guarded(text)) == text


@pytest.mark.parametrize(
    "line", ["maybe\tde\tVERB\ta\tb", "accepted\tGerman\tVERB\ta\tb", "accepted\tde\tVERB\ta"]
)
def test_a_bad_line_is_named_and_nothing_is_loaded(thesaurus, tmp_path, line):
    path = tmp_path / "bad.tsv"
    path.write_text(f"accepted\tde\tVERB\tanfangen\tloslegen\n{line}\n")
    with pytest.raises(ThesaurusError, match=r"bad\.tsv, line 2: "):
        thesaurus.load_decisions(path)
    assert not thesaurus.decisions()


def test_saving_replaces_only_a_file_of_decisions(thesaurus, tmp_path):
    with pytest.raises(ThesaurusError, match="no file of decisions"):
        thesaurus.save_decisions(thesaurus.path)
    with pytest.raises(ThesaurusError, match="no such folder"):
        thesaurus.save_decisions(tmp_path / "missing" / "out.tsv")
    thesaurus.save_decisions(tmp_path / "out.tsv")
    thesaurus.accept("anfangen", "beginnen")
    thesaurus.save_decisions(tmp_path / "out.tsv")
    assert "beginnen" in (tmp_path / "out.tsv").read_text("utf-8")
