"""What the launcher can be asked to do. Standard library only."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

import system_libraries
from environment import ROOT, SetupError, prepare

_FAILED, _INTERRUPTED = 1, 130
_WINDOW_OPTIONS: tuple[str, ...] = ("-g", "--game", "--coins", "--mode", "--seed", "--deal")
_WINDOW_OPTIONS += ("--multi", "--meter", "--denomination", "--multipliers", "--strike")
_WINDOW_FLAGS = ("--free-ride",)
#: For the whole suite only: a benchmark needs the machine to itself.
_ON_SEVERAL_CORES = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
_CHECKS = (
    ("-m", "ruff", "check"),
    ("-m", "ruff", "format", "--check"),
    ("-m", "mypy"),
    # import-linter cannot be run with -m.
    ("-c", "from importlinter.cli import lint_imports_command as run; run()"),
)


def main(arguments: list[str]) -> int:
    try:
        match arguments:
            case ["test", *rest]:
                _test(rest)
            case ["lint"]:
                return _lint()
            case ["bundle", *rest]:
                _bundle(rest)
            case _:
                _play(arguments)
    except (SetupError, OSError) as error:
        print(f"vptrainer: {error}", file=sys.stderr)
        return _FAILED
    except KeyboardInterrupt:
        print("\nvptrainer: Stopped. Run the same command again to carry on.", file=sys.stderr)
        return _INTERRUPTED


def _play(arguments: list[str]) -> NoReturn:
    if _opens_window(arguments):
        system_libraries.require_for_window()
    # -P: no module comes from the current folder, which may be anybody's.
    _become(prepare(), "-P", "-m", "trainer", *arguments)


def _test(arguments: list[str]) -> NoReturn:
    system_libraries.require("offscreen")
    python = prepare("test")
    os.chdir(ROOT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _become(python, "-P", "-m", "pytest", *(arguments or _ON_SEVERAL_CORES))


def _lint() -> int:
    python = prepare("lint", "bundle")  # mypy reads the bundle's build scripts too.
    return max(abs(subprocess.call([python, "-P", *check], cwd=ROOT)) for check in _CHECKS)


def _bundle(arguments: list[str]) -> NoReturn:
    # PyInstaller copies these from this machine, so that the player's need not have them.
    system_libraries.require("xcb", "wayland")
    _become(prepare("bundle"), str(ROOT / "packaging" / "bundle.py"), *arguments)


def _opens_window(arguments: list[str]) -> bool:
    """Whether these are only the window's options, with no command, --help or --version."""
    remaining = iter(arguments)
    for argument in remaining:
        if argument in _WINDOW_OPTIONS:
            next(remaining, None)
        elif not argument.startswith(_WINDOW_OPTIONS + _WINDOW_FLAGS):
            return False
    return True


def _become(python: Path, *arguments: str) -> NoReturn:
    """Hand over to the environment's Python, with this process's signals and exit status."""
    command = [str(python), *arguments]
    if sys.platform == "win32":  # There, exec would give the prompt back at once.
        sys.exit(subprocess.call(command))
    os.execv(python, command)
