import os
import threading
import tracemalloc

import pytest

from desktop_app.files.user_files import decode_text, parse_json, read_bytes, read_json
from desktop_app.model.basics.errors import InputError

TEXT = '{"name": "Éclair’s “pike”",\n "count": 3}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, newline):
    assert decode_text(TEXT.replace("\n", newline).encode(encoding)) == TEXT


def test_long_utf_8_with_many_marks_is_not_taken_for_another_encoding():
    text = "It is a plain heading. " * 30 + "It may join these units:\n■ Tin Lancer Squad\n■ Tin Rivet Squad\n" * 99
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"), (TEXT.encode("utf-16")[:-1], "cut short")],
)
def test_other_bytes_are_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode_text(data)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_bytes(tmp_path / "missing.json")
    with pytest.raises(InputError, match="folder"):
        read_bytes(tmp_path)


def test_unreadable_file(tmp_path):
    with pytest.raises(InputError, match=r"can't be read|no such file"):
        read_bytes(tmp_path / ("n" * 5000))


def test_size_limit(tmp_path):
    path = tmp_path / "large.json"
    path.write_bytes(b"[1]")
    assert read_json(path, limit=3) == [1]
    with path.open("wb") as file:
        file.truncate(10_000_001)
    with pytest.raises(InputError, match="limit of 10 MB"):
        read_json(path)


def test_a_small_file_takes_little_memory_however_large_the_limit(tmp_path):
    (path := tmp_path / "small.json").write_bytes(b"[1]")
    tracemalloc.start()
    try:
        assert read_bytes(path, limit=500_000_000) == b"[1]"
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Only POSIX has pipes in its folders.")
def test_a_pipe_is_read_up_to_the_limit(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")

    def read(content):
        threading.Thread(target=path.write_bytes, args=(content,)).start()
        return read_bytes(path, limit=5)

    with pytest.raises(InputError, match="larger than the limit"):
        read(b"123456")
    path.unlink()
    os.mkfifo(path)
    assert read(b"12345") == b"12345"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ('{"a": 1,\n "b": 2,\n}', r"line [23], column \d+: .*Remove the comma"),
        ('{"a": [1, 2', "ends too early"),
        ('{"a": "unfinished', "ends too early"),
        ("{'a': 1}", "line 1, column 2: .*straight double quotes"),
        ("{“a”: 1}", "straight double quotes"),
        ('{"a": 1 // one\n}', "comments"),
        ('{"skill": 3+}', "need double quotes"),
        ('{"attacks": D6}', "need double quotes"),
        ('{"a": 1}\n{"a": 2}', "line 2, column 1: .*one list"),
        ('{"a": 1\n "b": 2}', "line 2, column 2: .*Expecting ','"),
        ('{"a": {"a": "\\"a\\":"},\n  "a": 2}', 'line 2, column 3: The field "a" is given twice'),
        ('["NaN", NaN]', 'column 9: "NaN" is not a number'),
        ("[-Infinity]", "not a number"),
        ("```json\n[1 2]\n```", "line 2, column 4"),
        ("[1e999]", "beyond the limit"),
        pytest.param("[" + "9" * 5000 + "]", "limit of 30 digits", id="long number"),
        pytest.param("[" * 201 + "]" * 201, "column 201: .*limit of 200 levels", id="deep"),
        pytest.param('{"a":' * 100_000, "limit of 200 levels", id="endless"),
    ],
)
def test_faults_in_json_are_named_and_placed(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text)


def test_json_at_the_limits_is_read():
    assert parse_json("[" * 200 + "]" * 200)
    assert parse_json("[1e9, -0.5, 12345678901234567890]") == [1e9, -0.5, 12345678901234567890]


def test_no_break_spaces_may_indent_json():
    assert parse_json('{\n\u00a0\u00a0"a":\u00a0"b\u00a0c"}') == {"a": "b\u00a0c"}


def test_a_code_fence_around_json_is_dropped():
    assert parse_json('\n```json\n{"a": "```"}\n```\n') == {"a": "```"}
