"""Zips as people make them, and those that are refused."""

import io
import stat
import unicodedata
import zipfile

import pytest

from rulebook.errors import RuleError
from tests.support.zips import zipped
from transfer import archives


def contents(content, most_entries=10, most_bytes=10_000, most_in_one=5000):
    with archives.opened(io.BytesIO(content), most_entries, most_bytes) as archive:
        return {str(entry.path): entry.read(most_in_one) for entry in archive.entries}


def test_top_folders_junk_and_links_are_left_out():
    link = zipfile.ZipInfo("a/b/link")
    link.external_attr = stat.S_IFLNK << 16
    junk = ["__MACOSX/a/._one", "a/.DS_Store", "a/b/Thumbs.db", "a/b/.obsidian/app.json", "a/", link]
    content = zipped({"a/b/one": b"1", "a\\b\\c\\two": b"2", "./a/b/three": b"", **dict.fromkeys(junk, b"")})
    assert contents(content) == {"one": b"1", "c/two": b"2", "three": b""}
    with archives.opened(io.BytesIO(content), None, None) as archive:
        assert str(archive.top_folder) == "a/b"


@pytest.mark.parametrize("written", [unicodedata.normalize("NFD", "Café").encode(), "Café".encode("cp437")])
def test_a_name_is_read_in_an_encoding_that_the_zip_does_not_state(written):
    stand_in = "#" * len(written)
    assert contents(zipped({stand_in: b"1"}).replace(stand_in.encode(), written)) == {"Café": b"1"}


def with_a_password(content):
    flags = content.index(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a zip"),
        (zipped({"one": b"1"})[:-30], "cut off"),
        (zipped({"one": b"abcdef"}, zipfile.ZIP_STORED).replace(b"abcdef", b"abcxyz"), "“one” in the zip is damaged"),
        (zipped({"../one": b"1"}), "lies outside"),
        (zipped({"/one": b"1"}), "lies outside"),
        (zipped({"a/one": b"1", "a\\one": b"2"}), "twice"),
        (zipped({"one": b"1"}, zipfile.ZIP_BZIP2), "Deflate"),
        (with_a_password(zipped({"one": b"1"})), "password"),
        (zipped({str(number): b"" for number in range(11)}), "at most 10 files"),
        (zipped({"one": bytes(10_001)}), "at most 10 kB"),
        (zipped({"one": bytes(5001)}), "over 5 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_is_refused_with_its_cause(content, words):
    with pytest.raises(RuleError, match=words):
        contents(content)


def test_a_huge_list_of_files_is_not_loaded(monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES_OF_INDEX", 1000)
    with pytest.raises(RuleError, match="far more files"):
        contents(zipped({f".{number}": b"" for number in range(50)}))
