import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtGui import QImageReader

from tests.packaging.installed import PROJECT, ROOT


@pytest.mark.parametrize(("kind", "sizes"), [("ico", {16, 32, 256}), ("icns", {32, 256, 1024})])
def test_the_windows_and_macos_icons_hold_the_picture_in_each_size(script, tmp_path, kind, sizes):
    path = tmp_path / f"icon.{kind}"
    path.write_bytes(getattr(script("icons"), kind)())
    reader = QImageReader(str(path))
    images = [reader.read() for n in range(reader.imageCount()) if reader.jumpToImage(n)]
    assert sizes <= {image.width() for image in images}
    large = next(image for image in images if image.width() == 256)
    assert large.pixelColor(0, 0).alpha() == 0
    assert large.pixelColor(128, 195).name() == "#f2c14e"


@pytest.mark.skipif(sys.platform != "linux", reason="a Linux menu")
def test_the_menu_entry_quotes_a_folder_of_any_name(tmp_path):
    folder = tmp_path / 'my "$5" 100%'
    shutil.copytree(ROOT / "packaging", folder)
    (folder / "vptrainer.png").touch()
    env = {**os.environ, "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(["sh", folder / "add-to-menu.sh"], env=env, check=True)
    lines = (tmp_path / "applications" / "vptrainer.desktop").read_text().splitlines()
    assert [line for line in lines if line.startswith("Exec=")] == [
        rf'Exec="{tmp_path}/my \\"\\$5\\" 100%%/vptrainer"'
    ]


@pytest.mark.parametrize(("argument", "status"), [("--version", 0), ("--no-such-option", 2)])
def test_the_entry_point_for_windows_runs_with_no_console_to_write_to(argument, status):
    module, function = PROJECT["gui-scripts"]["vptrainer-gui"].split(":")
    code = (
        f"import sys, {module}; sys.stdin = sys.stdout = sys.stderr = None; {module}.{function}()"
    )
    assert subprocess.call([sys.executable, "-c", code, argument], cwd=ROOT) == status
