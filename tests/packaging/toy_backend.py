"""A build backend that needs no network, for a toy project that the launcher can install."""

import zipfile
from pathlib import Path


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    if Path("broken").exists():
        raise OSError("the line went dead")
    files = {
        "toy.pth": f"{Path.cwd()}\n",
        "toy_part.py": "",
        "toy-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: toy\nVersion: 1\n",
        "toy-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "toy-1.dist-info/RECORD": "",
    }
    name = "toy-1-py3-none-any.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
    return name
