"""The one writer of outputs destroys nobody's work, and leaves nothing behind."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from thesaurus import ThesaurusError, outputs
from thesaurus.data.cells import printable
from thesaurus.data.workbook import write_workbook

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and links")


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setenv("THESAURUS_CACHE", str(tmp_path / "cache"))
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder" / "out.txt"


def write(out, text, kind="report", **options):
    with outputs.writing(out, kind, **options) as draft:
        draft.write_text(text)


def test_only_an_unchanged_output_of_the_same_kind_is_replaced(out):
    out.touch()
    write(out, "first")
    write(out, "second")
    with pytest.raises(ThesaurusError, match=r"is not an earlier table, .* --force"):
        write(out, "third", kind="table")
    assert out.read_text() == "second"

    out.write_text("second, with a note")
    with pytest.raises(ThesaurusError, match="changed since"):
        write(out, "third")
    with pytest.raises(ThesaurusError, match="changed since"):
        outputs.check(out, "report")
    assert out.read_text() == "second, with a note"

    write(out, "third", force=True)
    assert out.read_text() == "third"
    assert list(out.parent.iterdir()) == [out]


def test_same_bytes_are_written_again_where_no_checksum_can_be_kept(out, tmp_path):
    (tmp_path / "cache").touch()
    write(out, "first")
    write(out, "first")
    with pytest.raises(ThesaurusError, match="--force"):
        write(out, "second")


def test_objection_decides_in_place_of_the_checksum(out):
    write(out, "first")
    with pytest.raises(ThesaurusError, match=r"out\.txt holds first\. Name another"):
        write(out, "second", objection=lambda old: f"holds {old.read_text()}")
    out.write_text("edited")
    write(out, "second", objection=lambda old: None)
    assert out.read_text() == "second"


@posix
def test_force_spares_inputs_and_explains_a_loop_of_links(out):
    out.write_text("input")
    (link := out.with_name("link")).symlink_to(out)
    (loop := out.with_name("loop")).symlink_to(loop)
    for target, message in ((link, "this command reads"), (loop, "symbolic links")):
        with pytest.raises(ThesaurusError, match=message):
            write(target, "output", force=True, inputs=[out])
    assert out.read_text() == "input"


@posix
def test_draft_goes_when_the_whole_process_group_is_killed(out):
    script = """if True:
        import os, pathlib, sys
        from thesaurus import outputs
        with outputs.writing(pathlib.Path(sys.argv[1]), "report") as draft:
            draft.write_text("private")
            os.killpg(0, 9)"""
    # The cleaner shares the captured output, so this waits for it too.
    command = sys.executable, "-c", script, out
    done = subprocess.run(command, capture_output=True, start_new_session=True, check=False)
    assert done.returncode == -9
    assert list(out.parent.iterdir()) == []


def test_leftover_of_a_power_cut_goes_and_a_folder_in_use_stays(out):
    with outputs.scratch_folder(out) as folder:
        (folder / "copy").write_text("private")
        shutil.copytree(folder.parent, f"{folder.parent}-left")
        write(out, "first")
        assert set(out.parent.iterdir()) == {out, folder.parent}
        assert (folder / "copy").read_text() == "private"
    assert list(out.parent.iterdir()) == [out]


@given(st.lists(st.text(min_size=1)))
@example(["=1+1", "{=A1}", "007", "1/2", "https://example.org", "<r>&</r>", "_x0041_", "'a", " b"])
def test_workbook_gives_back_text_as_text(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("workbook") / "out.xlsx"
    write_workbook(path, {"terms": (("term", "count"), [(text, 2) for text in texts])})
    rows = (
        CalamineWorkbook.from_path(path)
        .get_sheet_by_name("terms", load_merged_cells=False)
        .to_python()
    )
    assert rows == [["term", "count"], *([printable(text), 2] for text in texts)]


def test_cell_past_the_limit_is_refused(out):
    with pytest.raises(ThesaurusError, match="Row 2 does not fit"):
        write_workbook(out, {"terms": (("term",), [("a" * 40_000,)])})
