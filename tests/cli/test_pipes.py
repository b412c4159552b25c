"""Output down a pipe, as Windows has it."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

from desktop_app.cli import dice, main

COMMAND = [sys.executable, "-m", "desktop_app"]


def test_a_pipe_gets_utf_8_whatever_the_systems_encoding(tmp_path):
    weapon = {"attacks": 1, "skill": 3, "wound": 4}
    matchup = {"name": "Łódź ゲーム", "attacker": {"weapons": [weapon]}, "target": {"models": [{}]}}
    (path := tmp_path / "ゲーム.json").write_text(json.dumps(matchup))
    output = subprocess.check_output([*COMMAND, "calc", path], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łódź ゲーム" in output.decode()


@pytest.mark.parametrize("roll", ["3d6", "200d6"])
def test_a_reader_that_has_left_ends_the_command_quietly(roll):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*COMMAND, "dice", roll, "--json"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_ends_the_command_quietly(monkeypatch, tmp_path, capsys, number):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(number, "closed")

    with (tmp_path / "pipe").open("w") as file, monkeypatch.context() as patch:
        Closed.fileno = file.fileno
        patch.setattr(sys, "stdout", Closed())
        assert main(["dice", "3d6"]) == 1
    assert capsys.readouterr().err == ""


def test_a_files_error_is_not_taken_for_a_closed_pipe(monkeypatch):
    def fail(_arguments):
        raise OSError(errno.EINVAL, "Invalid argument", "what?.json")

    monkeypatch.setattr(dice, "run", fail)
    with pytest.raises(OSError, match="what"):
        main(["dice", "3d6"])
