import codecs

import pytest

from host_tools.errors import UserError
from host_tools.files.text_files import read_text

TEXT = "# café \u2013 €5\nroll 3 4\n"


def read(tmp_path, data, limit=1024):
    path = tmp_path / "hand.txt"
    path.write_bytes(data)
    return read_text(path, "script", limit)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_gives_the_same_text(tmp_path, encoding, newline):
    assert read(tmp_path, TEXT.replace("\n", newline).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["", "\x1a"])
@pytest.mark.parametrize("text", ["close", "# £5\nopen", "# …\nsettle", "# €5\n# Mesa Nº 1\n"])
def test_short_file_is_not_misread(tmp_path, text, end, encoding):
    assert read(tmp_path, (text + end).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_only_accent_may_be_at_the_end_of_a_long_file(tmp_path, encoding):
    text = "roll 3 4\n" * 50_000 + "# café\n"
    assert read(tmp_path, text.encode(encoding), limit=1 << 20) == text


def test_colour_codes_pasted_from_a_terminal_are_still_text(tmp_path):
    assert read(tmp_path, b"# \x1b[1mwon\x1b[0m\n") == "# \x1b[1mwon\x1b[0m\n"


def test_doubled_byte_order_mark_and_dos_end_of_file_are_dropped(tmp_path):
    assert read(tmp_path, codecs.BOM_UTF8 * 2 + b"close\r\n\x1a") == "close\n"


def test_empty_file_is_empty_text(tmp_path):
    assert read(tmp_path, b"") == ""


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"PK\x03\x04\xff\xe2",
        b"close\n" + bytes(100),
        "close\n".encode("utf-16")[:-1],
    ],
)
def test_binary_or_damaged_file_is_refused(tmp_path, data):
    with pytest.raises(UserError, match=r"script .*hand\.txt is not a plain text file"):
        read(tmp_path, data)


def test_size_limit_is_inclusive_and_stated(tmp_path):
    assert len(read(tmp_path, b"x" * 1024)) == 1024
    with pytest.raises(UserError, match="too large: the limit is 1 KiB"):
        read(tmp_path, b"x" * 1025)


def test_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="is a folder"):
        read_text(tmp_path, "script", 10)


def test_missing_file_points_to_the_name_that_notepad_gave_it(tmp_path):
    with pytest.raises(UserError, match=r"does not exist\.$"):
        read_text(tmp_path / "t.toml", "table file", 10)
    (tmp_path / "t.toml.txt").touch()
    with pytest.raises(UserError, match=r"Did you mean .*t\.toml\.txt"):
        read_text(tmp_path / "t.toml", "table file", 10)
