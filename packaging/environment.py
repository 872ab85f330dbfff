"""The launcher's own virtual environment. Standard library only.

A state file is written after each step has finished, so an interrupted step is done again.
"""

import csv
import hashlib
import importlib.util
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Not .venv itself, which a developer may have made, and which this module would empty.
_DEFAULT_FOLDER = ROOT / ".venv" / "launcher"
_STATE, _LOCK = "launcher.json", "launcher.lock"
_LOCK_RETRY_S = 0.2
# Building any of these from source would fail slowly, and in words that help nobody.
_BINARY_ONLY = "llvmlite,numba,numpy,PySide6-Essentials,shiboken6"
#: Where numba has no wheel: the system, by Python's name for it, and the Pythons to use there.
_NO_NUMBA = {
    ("macosx", "x86_64", (3, 14)): ("an Intel Mac", "Python 3.11 to 3.13"),
    ("win", "arm64", (3, 11)): ("Windows on ARM", "Python 3.12 to 3.14"),
}


class SetupError(Exception):
    """Something that the user must put right; the message says how."""


def prepare(*extras: str) -> Path:
    """Return a Python that has the project, as pyproject.toml now describes it, and the extras."""
    folder = Path(os.environ.get("VPTRAINER_VENV") or _DEFAULT_FOLDER).expanduser().absolute()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = {project, *extras}
    if not wanted <= (_installed(folder) or set()):
        _check_interpreter()
        with _locked(folder) as lock:
            installed = _installed(folder)  # Another launcher may have just done the work.
            if installed is None:
                _create(folder, lock)
            if installed is None or not wanted <= installed:
                kept = installed if installed and project in installed else set()
                _record(folder, set())
                _install(folder, extras, lock)
                _record(folder, kept | wanted)
    return _python(folder)


def _python(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _origin(folder: Path) -> list[str]:
    """What an environment is tied to: it breaks if any of these changes."""
    return [sys.base_prefix, sysconfig.get_python_version(), str(ROOT), str(folder)]


def _installed(folder: Path) -> set[str] | None:
    """The digest of pyproject.toml and the extras installed; None if there is no environment."""
    try:
        state = json.loads((folder / _STATE).read_bytes())
        usable = state["origin"] == _origin(folder) and _python(folder).exists()
        return set(state["installed"]) if usable else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _record(folder: Path, installed: set[str]) -> None:
    scratch = folder / f"{_STATE}.part"
    scratch.write_text(json.dumps({"origin": _origin(folder), "installed": sorted(installed)}))
    scratch.replace(folder / _STATE)


def _check_interpreter() -> None:
    if platform.python_implementation() != "CPython" or sys.maxsize < 2**32:
        raise SetupError("Qt and numba need the standard 64-bit Python (CPython). This is not it.")
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise SetupError("Qt does not support free-threaded Python. Use the standard build.")
    system = sysconfig.get_platform().split("-")
    machine = platform.machine() if system[-1].startswith("universal") else system[-1]
    if lacking := _NO_NUMBA.get((system[0], machine, sys.version_info[:2])):
        place, usable = lacking
        version = ".".join(map(str, sys.version_info[:2]))
        raise SetupError(f"numba has no build for Python {version} on {place}. Use {usable}.")
    if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
        raise SetupError(
            "This Python cannot make virtual environments: it lacks venv or ensurepip.\n"
            f"On Debian or Ubuntu: sudo apt-get install python{sysconfig.get_python_version()}-venv"
        )


@contextmanager
def _locked(folder: Path) -> Iterator[int]:
    """Keep other launchers out of the folder, and yield the lock's file descriptor."""
    advice = "Set VPTRAINER_VENV to a new folder that you can write to."
    try:
        names = {entry.name for entry in folder.iterdir()} if folder.exists() else set()
        if names and _LOCK not in names:
            raise SetupError(f"{folder} was not made by this launcher. Move it away, or:\n{advice}")
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / _LOCK).open("ab")
    except OSError as error:
        raise SetupError(f"Cannot install in {folder}: {error.strerror}.\n{advice}") from error
    with lock:
        if not _take(lock.fileno()):
            print("Waiting for another launcher to finish installing...", file=sys.stderr)
            while not _take(lock.fileno()):
                time.sleep(_LOCK_RETRY_S)
        yield lock.fileno()


def _take(lock: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _create(folder: Path, lock: int) -> None:
    print(f"Making a virtual environment in {folder}", file=sys.stderr)
    (folder / _STATE).unlink(missing_ok=True)
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name != _LOCK:
            entry.unlink()
    # Not sys.executable, which may be the Python that was just removed.
    base = getattr(sys, "_base_executable", sys.executable)
    if not _succeeds([base, "-m", "venv", str(folder)], lock):
        raise SetupError("Python's venv module failed, for the reason above.")


def _install(folder: Path, extras: tuple[str, ...], lock: int) -> None:
    print("Installing what the trainer needs. This can take a few minutes, once.", file=sys.stderr)
    _forget_half_installed(folder)
    project = f".[{','.join(extras)}]" if extras else "."
    options = ["--disable-pip-version-check", "--no-user", "--only-binary", _BINARY_ONLY]
    if not _succeeds([str(_python(folder)), "-m", "pip", "install", *options, "-e", project], lock):
        raise SetupError(
            "The install failed, for the reason above. Run the same command again to resume it.\n"
            "If pip found no matching distribution, either the network is down or a dependency "
            f"does not support Python {platform.python_version()} on {platform.platform()}."
        )


def _forget_half_installed(folder: Path) -> None:
    """pip trusts a package's metadata, even when it was killed before it wrote the rest."""
    paths = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
    packages = Path(paths["purelib"])
    for set_aside in packages.glob("~*"):
        shutil.rmtree(set_aside, ignore_errors=True)
    for metadata in packages.glob("*.dist-info"):
        if not _is_whole(metadata):
            shutil.rmtree(metadata)


def _is_whole(metadata: Path) -> bool:
    try:
        with (metadata / "RECORD").open(newline="", encoding="utf-8") as record:
            files = [row[0] for row in csv.reader(record) if row and not row[0].endswith(".pyc")]
    except (OSError, ValueError):
        return False
    # pip's last act is to rewrite RECORD, which only then lists INSTALLER.
    finished = f"{metadata.name}/INSTALLER" in files
    return finished and all((metadata.parent / name).exists() for name in files)


def _succeeds(command: list[str], lock: int) -> bool:
    """Run a step, leaving standard input and output to the command that the user asked for."""
    # A step that outlives a killed launcher keeps the lock, so that the next one waits for it.
    inherited = () if sys.platform == "win32" else (lock,)
    hidden = ("PYTHONPATH", "PYTHONHOME")  # pip would count packages there as installed.
    variables = {name: value for name, value in os.environ.items() if name not in hidden}
    status = subprocess.call(
        command,
        cwd=ROOT,
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        pass_fds=inherited,
    )
    return status == 0
