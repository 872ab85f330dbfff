import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from trainer import cli

posix_only = pytest.mark.skipif(os.name != "posix", reason="links, pipes and modes")
HEADINGS = "session,time,game"


def shell(line, **variables):
    """Run a shell's command line, in which `$V` is vptrainer."""
    env = os.environ | {"V": f"{sys.executable} -m trainer"} | variables
    root = Path(__file__).parents[2]
    return subprocess.run(line, shell=True, env=env, cwd=root, capture_output=True, timeout=120)


@posix_only
def test_a_link_stays_a_link_and_a_private_file_stays_private(run, tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    assert run("log", "-o", link)[0] == 0
    assert link.is_symlink() and HEADINGS in real.read_text("utf-8")
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(run, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
        assert run("log", "-o", pipe)[0] == 0
        assert HEADINGS in reader.read() and pipe.is_fifo()


def test_a_dash_is_standard_output(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, output, _ = run("log", "-o", "-")
    assert (status, output.startswith(HEADINGS), Path("-").exists()) == (0, True, False)


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("log", "", "-o needs the name"),
        ("chart", "", "-o needs the name"),
        ("log", "hands.xlsx", "cannot be written as .xlsx"),
        ("log", "x" * 300 + ".csv", "x.csv"),
        pytest.param("log", "/proc/hands.csv", "/proc/hands.csv: ", marks=posix_only),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_written_is_named(run, tmp_path, monkeypatch, command, name, cause):
    monkeypatch.chdir(tmp_path)
    status, _, errors = run(command, "-o", name)
    assert (status, cause in errors, ".part" in errors) == (2, True, False), errors
    assert list(tmp_path.iterdir()) == []


@posix_only
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("$V import - <&-", 2),
        ("$V lab ev - <&-", 2),
        ("$V log --json >&-", 0),
        ("$V log --csv >&- 2>&-", 0),
        ("$V log --json >/dev/full", 2),
    ],
)
def test_a_closed_or_full_stream_gives_no_traceback(line, status):
    done = shell(line)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, bool(status)), done.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_an_old_code_page_keeps_signs_and_suits(encoding):
    cli.streams.prepare()
    assert "−$1.25 A♠ K♥ Q♦ J♣".encode(encoding, "plainly") == b"-$1.25 As Kh Qd Jc"
    assert "RF3↑ SF3↓ pos↔".encode(encoding, "plainly") == b"RF3^ SF3v pos<->"


@posix_only
def test_redirected_output_in_windows_1252_has_no_question_marks():
    done = shell("$V lab stud", PYTHONIOENCODING="cp1252")
    assert (done.returncode, b"?" in done.stdout, b"-" in done.stdout) == (0, False, True)


def test_with_no_console_a_failure_to_start_is_shown_in_a_box(monkeypatch):
    shown = []
    monkeypatch.setattr(cli, "alert", shown.append)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit):
        cli.main(["--deal", "Jh Qh"])
    assert len(shown) == 1 and "card" in shown[0]
