"""Output down a pipe, as Windows has it."""

import errno
import io
import json
import sys

import pytest

from desktop_app.cli import dice, main


def test_a_pipe_gets_utf_8_whatever_the_systems_encoding(monkeypatch, tmp_path):
    weapon = {"attacks": 1, "skill": 3, "wound": 4}
    matchup = {"name": "Łódź ゲーム", "attacker": {"weapons": [weapon]}, "target": {"models": [{}]}}
    (path := tmp_path / "matchup.json").write_text(json.dumps(matchup))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe := io.BytesIO(), "cp1252"))
    assert main(["calc", str(path)]) == 0
    assert "Łódź ゲーム" in pipe.getvalue().decode()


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
