import subprocess
from importlib import import_module

import pytest

from tests.packaging.installed import ROOT


@pytest.fixture(scope="session")
def script():
    """Import a module of packaging/, which is a folder of scripts and not a package."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "packaging")
        yield import_module


@pytest.fixture(scope="session")
def uv(script):
    """Run uv, which unlike pip can choose the lowest versions, or another system's."""
    python = script("environment").prepare("platforms")
    return lambda *arguments: subprocess.run([python, "-m", "uv", *arguments], check=True, cwd=ROOT)
