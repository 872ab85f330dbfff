"""The licence notices of a bundle, worked out from the files that went into it."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from environment import ROOT

FILE_NAME = "THIRD-PARTY-NOTICES.txt"

_LICENCES = ROOT / "packaging" / "licences"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_SYSTEM_LIBRARIES = ("/lib", "/usr/lib")
# Qt's wheels carry no licence text, so theirs is kept in licences/.
_QT = ("pyside6_essentials", "shiboken6")

Notice = tuple[str, str]  # What is bundled, and its terms.


def notices_for(sources: Iterable[str]) -> str:
    """One text for Python and for every package that any of these files came from."""
    files = {os.path.realpath(source) for source in sources}
    notices = [_python(), *sorted(_python_packages(files)), *_system_packages(files)]
    contents = "\n".join(f"  {title}" for title, _ in notices)
    rule = "=" * 79
    sections = (f"{rule}\n{title}\n{rule}\n\n{terms.strip()}\n" for title, terms in notices)
    return "\n".join([f"vptrainer comes with the work of others:\n\n{contents}\n", *sections])


def _python() -> Notice:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for licence in sorted(filter(Path.is_file, Path(folder).glob("LICEN[CS]E*"))):
            return f"Python {platform.python_version()}", _read(licence)
    raise FileNotFoundError("This Python has no LICENSE file to put in the bundle.")


def _python_packages(files: set[str]) -> Iterator[Notice]:
    for package in metadata.distributions():
        name = package.name.lower().replace("-", "_")
        own = package.files or []
        # PyInstaller's loader is in the executable, which is not among the files.
        bundled = name == "pyinstaller" or any(os.path.realpath(f.locate()) in files for f in own)
        if not bundled or name == "vptrainer":
            continue
        title = f"{package.name} {package.version}"
        if name in _QT:
            yield title, _read(_LICENCES / "Qt.txt")
            continue
        texts = [
            _read(Path(file.locate()))
            for file in own
            if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file))
        ]
        if not texts:
            raise FileNotFoundError(f"{title} has no licence file to put in the bundle.")
        yield title, "\n\n".join(texts)
    for name in ("ICU", "LGPL-3.0", "GPL-3.0"):
        yield f"{name} (for Qt)", _read(_LICENCES / f"{name}.txt")


def _system_packages(files: set[str]) -> list[Notice]:
    """Libraries copied from a Linux system, under the notices that its packages carry."""
    libraries = [
        file
        for file in sorted(files)
        if file.startswith(_SYSTEM_LIBRARIES) and re.search(r"/lib[^/]*\.so[.\d]*$", file)
    ]
    notices = {}
    for library in libraries:
        package, licences = _owner(library)
        terms = "\n\n".join(_read(licence) for licence in licences if licence.is_file())
        if not terms:
            print(f"Warning: found no licence for {library}.", file=sys.stderr)
        notices[package] = terms or "Copied from the system that built this bundle."
    # Debian's notices refer to the common licences by path.
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "".join(notices.values()))
    notices |= {path: _read(Path(path)) for path in sorted(cited) if Path(path).is_file()}
    return list(notices.items())


def _owner(library: str) -> tuple[str, list[Path]]:
    """The system package that a library belongs to, and that package's licence files."""
    # dpkg knows some of /usr/lib only as /lib.
    if owners := _ask("dpkg-query", "--search", library, library.removeprefix("/usr")):
        package = owners[0].partition(":")[0]
        return package, [Path("/usr/share/doc", package, "copyright")]
    if owners := _ask("pacman", "-Qqo", library):
        return owners[0], sorted(Path("/usr/share/licenses", owners[0]).glob("*"))
    return Path(library).name, [Path(line) for line in _ask("rpm", "-qf", "-L", library)]


def _ask(*command: str) -> list[str]:
    if not shutil.which(command[0]):
        return []
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
