"""The PyInstaller recipe for Linux, Windows and macOS. Run it with `launch.py bundle`."""
# PyInstaller defines Analysis, PYZ, EXE, COLLECT, BUNDLE, SPECPATH and workpath.
# ruff: noqa: F821

import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
import icons
import notices
from environment import ROOT

TITLE = "Video Poker Trainer"
UNUSED_MODULES = ["IPython", "PIL", "matplotlib", "mypy", "pytest", "readline", "scipy"]
UNUSED_MODULES += ["hypothesis", "pkg_resources", "setuptools", "tkinter"]
UNUSED_FILES = re.compile(
    r"/translations/|/direct_url\.json$"
    r"|/plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/"
    r"|/plugins/wayland-graphics-integration"
    r"|/(lib)?q(eglfs|gtk3|linuxfb|minimalegl|pdf|tiff|tvirtualkeyboardplugin|vkkhrdisplay|webp)\."
)


def modules():
    """All of them: commands are imported by name, where PyInstaller cannot see."""
    paths = [path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("trainer/**/*.py")]
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return sorted(set(names) - {"trainer.__main__"})


def without_unused(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def without_orphans(binaries):
    """Drop the Linux libraries that came in only for a dropped plugin, such as all of GTK."""

    def is_dependency(name, _source, kind):
        is_shared = Path(name).parent.as_posix() in (".", "PySide6/Qt/lib")
        return is_shared and kind != "EXTENSION" and "python" not in name

    roots = [entry for entry in binaries if not is_dependency(*entry)]
    needed = {Path(library).name for _, source, _ in roots for library, _ in get_imports(source)}
    return [entry for entry in binaries if entry in roots or Path(entry[0]).name in needed]


def written(name, content):
    path = Path(workpath, name)
    path.write_bytes(content)
    return str(path)


def executable(name, **settings):
    return EXE(archive, found.scripts, name=name, exclude_binaries=True, **settings)


found = Analysis(
    [str(ROOT / "packaging" / "bundle_main.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules(), "PySide6.QtSvg", "_cffi_backend"],
    excludes=UNUSED_MODULES,
    datas=[(str(ROOT / "resources"), "trainer/resources"), *copy_metadata("vptrainer")],
    # The caches are keyed on the source, and numba caches only functions that run from a file.
    module_collection_mode={"trainer": "pyz+py", "trainer.solver": "py", "trainer.bankroll": "py"},
)
binaries, datas = without_unused(found.binaries), without_unused(found.datas)
if sys.platform == "linux":
    binaries = without_orphans(binaries)
    kept = {name for name, _, _ in binaries + datas}
    datas = [entry for entry in datas if entry[2] != "SYMLINK" or entry[1] in kept]

sources = [source for _, source, _ in [*found.pure, *found.scripts, *binaries, *datas] if source]
notices_path = written(notices.FILE_NAME, notices.notices_for(sources).encode())
archive = PYZ(found.pure)

if sys.platform == "win32":
    icon = written("vptrainer.ico", icons.ico())
    window, commands = (
        executable(TITLE, console=False, icon=icon),
        executable("vptrainer", icon=icon),
    )
    COLLECT(window, commands, binaries, datas, name="vptrainer")
elif sys.platform == "darwin":
    datas.append((notices.FILE_NAME, notices_path, "DATA"))
    BUNDLE(
        COLLECT(executable("vptrainer", console=False), binaries, datas, name="vptrainer"),
        name="vptrainer.app",
        icon=written("vptrainer.icns", icons.icns()),
        version=version("vptrainer"),
        bundle_identifier="app.vptrainer",
        info_plist={
            "CFBundleDisplayName": TITLE,
            "LSApplicationCategoryType": "public.app-category.card-games",
            "NSHighResolutionCapable": True,
        },
    )
else:
    COLLECT(executable("vptrainer"), binaries, datas, name="vptrainer")
