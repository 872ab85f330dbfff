"""Where the trainer's files live, and how they are written safely."""

import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

APP_NAME = "vptrainer"


def resource_dir() -> Path:
    """The shipped data: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "resources"
    return installed if installed.is_dir() else package.parent / "resources"


def home_dir() -> Path:
    """The folder that holds all user data and settings. It may not exist yet."""
    chosen = os.environ.get("VPTRAINER_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def cache_dir() -> Path:
    """The folder for compiled code, which is safe to delete."""
    return platformdirs.user_cache_path(APP_NAME, appauthor=False)


def sync(descriptor: int) -> None:
    """Wait until what was written to an open file would survive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Some disks can do no better than fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """The same for a file that was added to a folder, or renamed in it."""
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot sync one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only once it is wholly written.

    A link stays a link, and the file keeps its permissions. A pipe or device is written directly.
    """
    if path.exists() and not path.is_file():
        yield path
        return
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch(0o666 if mode is None else 0o600)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                sync(written.fileno())
            if mode is not None:
                with suppress(OSError):  # Some disks have no permissions.
                    scratch.chmod(mode)
            scratch.replace(target)
            sync_folder(target.parent)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write a file so that a crash leaves either the old content or the new."""
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
