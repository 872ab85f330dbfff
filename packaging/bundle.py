"""Build the stand-alone program for this system. Run it as `launch.py bundle [FOLDER]`."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import icons
import notices
from environment import ROOT

PACKAGING = ROOT / "packaging"


def build(destination: Path) -> Path:
    """Return the program's folder, which replaces an earlier one only once it is whole."""
    name = "vptrainer.app" if sys.platform == "darwin" else "vptrainer"
    target = destination / name
    if target.exists() and not any(target.rglob(notices.FILE_NAME)):
        sys.exit(f"vptrainer: {target} is in the way, and is not an earlier build.")
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=destination) as scratch:
        work, output = Path(scratch, "work"), Path(scratch, "output")
        options = ["--log-level=WARN", f"--workpath={work}", f"--distpath={output}"]
        recipe = PACKAGING / "vptrainer.spec"
        if subprocess.call([sys.executable, "-P", "-m", "PyInstaller", *options, recipe]) != 0:
            sys.exit("vptrainer: PyInstaller failed, for the reason above.")
        folder = output / name
        if sys.platform != "darwin":  # An app is signed as it is built: it must not change.
            shutil.copy(work / recipe.stem / notices.FILE_NAME, folder)
            shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
        if sys.platform == "linux":
            (folder / "vptrainer.png").write_bytes(icons.png(256))
            shutil.copy(PACKAGING / "vptrainer.desktop", folder)
            shutil.copy(PACKAGING / "add-to-menu.sh", folder)
        if target.exists():
            shutil.rmtree(target)
        return folder.rename(target)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("launch.py bundle", description="Build the bundle.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    chosen = parser.parse_args().folder.absolute()
    print("Building the bundle. This takes a minute or two.", file=sys.stderr)
    try:
        print(build(chosen))
    except OSError as error:
        sys.exit(f"vptrainer: {error}")
