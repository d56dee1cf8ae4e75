import io
import os
import stat
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modernart_widget import _files

fuzzing = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def found(source, most_bytes=100):
    return {str(file.name): file.problem or file.data for file in _files.walk(source, {".py"}, most_bytes)}


def test_a_write_replaces_the_file_keeps_its_mode_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    _files.write_atomic(path, "né\n")
    assert (path.read_bytes(), path.stat().st_mode) == ("né\n".encode(), mode)
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_write_keeps_the_old_file_and_names_it(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*a\.txt'$"):
        _files.write_atomic(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_read_only_file_or_a_folder_is_not_replaced(tmp_path):
    path = tmp_path / "handout.json"
    path.write_text("old")
    path.chmod(stat.S_IRUSR)
    with pytest.raises(PermissionError, match="read-only"):
        _files.write_atomic(path, "new")
    with pytest.raises(IsADirectoryError, match="give a file name"):
        _files.write_atomic(tmp_path, "new")
    assert path.read_text() == "old"


def test_a_file_that_is_held_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "in use")] * 2

    def busy(self, target):
        if refusals:
            raise refusals.pop()
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", busy)
    _files.write_atomic(tmp_path / "a.txt", "new")
    assert (tmp_path / "a.txt").read_text() == "new"


def test_a_free_name_skips_those_that_exist(tmp_path):
    (tmp_path / "game-1.json").touch()
    assert _files.free_name(tmp_path / "game.json") == tmp_path / "game-2.json"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", ["Jörg bids 5 €\r\n", "a name: Zoë", "x=1", "{}[]<>=+*&^%$#@!~|×" * 200])
def test_text_is_read_in_any_usual_encoding(encoding, text):
    assert _files.decode(text.encode(encoding)) == text


@fuzzing
@given(
    st.sampled_from(["", "# coding: cp1252\n", 'charset="utf-16"', "x = 1\n" * 1000]),
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
@pytest.mark.slow
def test_unicode_is_never_misread_whatever_it_holds_or_declares(start, text, encoding):
    assert _files.decode((start + text).encode(encoding)) == start + text


@pytest.mark.parametrize("data", [b"Ada M\x81ller", "Jörg".encode("utf-16")[:-1]], ids=["DOS", "cut off"])
def test_bytes_in_none_of_these_encodings_are_refused(data):
    with pytest.raises(UnicodeError):
        _files.decode(data)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "\t=1", "\n=1", "＝1+1"])
def test_a_formula_gets_an_apostrophe(text):
    assert _files.as_text_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Ada", "'t Hooft", "a=b", ""])
def test_other_text_is_left_alone(text):
    assert _files.as_text_cell(text) == text


@fuzzing
@given(st.text("'= a-\t", max_size=5))
def test_a_text_cell_reads_back_as_it_was(text):
    assert _files.from_text_cell(_files.as_text_cell(text)) == text


def test_a_walk_finds_files_in_folders_and_zips_and_leaves_out_litter(tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    for name in ("B.PY", "notes.txt", "~$a.py", ".ipynb_checkpoints/a.py", "Jo\u0308rg.py"):
        (tmp_path / name).write_bytes(b"x")
    inner = {
        "__MACOSX/._c.py": "",
        "dir/": "",
        "dir\\c.py": "c",
        "../d.py": "d",
        "in.zip": zipped({"e.py": "e"}),
    }
    (tmp_path / "all.zip").write_bytes(zipped(inner))
    in_zip = {"d.py": b"d", "dir/c.py": b"c", "in.zip/e.py": b"e"}
    assert found(tmp_path / "all.zip") == in_zip
    assert found(tmp_path / "B.PY") == {"B.PY": b"x"}
    assert found(tmp_path) == {"B.PY": b"x", "Jörg.py": b"x"} | {f"all.zip/{k}": v for k, v in in_zip.items()}


def test_a_file_that_cannot_be_used_is_reported_and_the_rest_are_read(tmp_path):
    nested = zipped({"a.py": "a"})
    for _ in range(3):
        nested = zipped({"z.zip": nested})
    files = {"big.py": b"x" * 101, "bad.zip": b"PK", "deep.zip": nested, "good.py": b"ok"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert found(tmp_path) == {
        "bad.zip": "it is damaged, or not a zip file",
        "big.py": "it is larger than 0.0001 MB",
        "deep.zip/z.zip/z.zip/z.zip": "zips are nested more than 3 deep",
        "good.py": b"ok",
    }


def test_two_files_of_one_name_are_both_found(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"a.py": "", "../a.py": "x" * 101}))
    assert [bool(file.problem) for file in _files.walk(tmp_path, {".py"}, 100)] == [False, True]


def test_a_walk_stops_at_its_limits(tmp_path, monkeypatch):
    (tmp_path / "a.zip").write_bytes(zipped({f"{number}.py": "x" * 9000 for number in range(3)}))
    with monkeypatch.context() as patch, pytest.raises(ValueError, match="more than 3 files"):
        patch.setattr(_files, "MOST_FILES", 3)
        found(tmp_path)
    monkeypatch.setattr(_files, "MOST_ZIP_BYTES", 20_000)
    with pytest.raises(ValueError, match="unpack to more than"):
        found(tmp_path, most_bytes=10_000)
    with pytest.raises(FileNotFoundError, match="no folder or file"):
        found(tmp_path / "missing")


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_damaged_at_any_byte_gives_the_true_content_or_a_problem(tmp_path, method):
    whole = zipped({"a.py": "print(1)"}, method)
    for place in range(len(whole)):
        for junk in (b"\0", b"\xff"):
            (tmp_path / "a.zip").write_bytes(whole[:place] + junk + whole[place + 1 :])
            assert all(
                file.problem or file.data == b"print(1)" for file in _files.walk(tmp_path, {".py"}, 100)
            )
