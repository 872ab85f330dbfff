"""Offer to install the Linux libraries that Qt needs. Standard library only."""

import os
import select
import shlex
import shutil
import subprocess
import sys

from environment import SetupError

from trainer.gui import preflight

_PIPED_ANSWER_WAIT_S = 1
_ASK_NOTHING_MORE = {"apt-get": "-y", "dnf": "-y", "zypper": "-y", "pacman": "--noconfirm"}


def require_for_window() -> None:
    """Make sure of a display and its libraries, before a long install that would end in neither."""
    if sys.platform != "linux":
        return
    platforms = preflight.platforms()
    if not platforms:
        raise SetupError(preflight.describe_no_platform())
    if all(preflight.missing_libraries(platform) for platform in platforms):
        require(*platforms)


def require(*platforms: str) -> None:
    """Return once the libraries of these Qt platforms load, or raise SetupError."""
    missing = _missing(platforms)
    if not missing:
        return
    command = preflight.install_command(missing)
    if command is None or not (os.geteuid() == 0 or shutil.which("sudo")):
        raise SetupError(preflight.describe_missing(missing))
    print(preflight.describe_missing(missing), file=sys.stderr)
    if not _agrees("Install them now?"):
        raise SetupError("Qt cannot start until those libraries are installed.")
    _install(command)
    if missing := _missing(platforms):
        raise SetupError(f"That did not work. {preflight.describe_missing(missing)}")


def _missing(platforms: tuple[str, ...]) -> list[preflight.Library]:
    if sys.platform != "linux":
        return []
    return sorted({library for name in platforms for library in preflight.missing_libraries(name)})


def _agrees(question: str) -> bool:
    """Ask. A script may pipe in the answer; one that sends none is not kept waiting."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin is not None and sys.stdin.isatty():
        answer = sys.stdin.readline()
    else:
        piped = sys.stdin is not None and select.select([0], [], [], _PIPED_ANSWER_WAIT_S)[0]
        answer = sys.stdin.readline() if piped else ""
        print(file=sys.stderr)
    return answer.strip().lower() in ("y", "yes")


def _install(command: list[str]) -> None:
    manager, verb, *packages = command
    steps = [[manager, verb, _ASK_NOTHING_MORE[manager], *packages]]
    if manager == "apt-get":  # A new machine has no package lists yet.
        steps.insert(0, [manager, "update"])
    for step in steps:
        as_root = step if os.geteuid() == 0 else ["sudo", *step]
        print(f"$ {shlex.join(as_root)}", file=sys.stderr)
        subprocess.call(as_root, stdout=sys.stderr)
