from importlib import import_module

import pytest

from tests.packaging.installed import ROOT


@pytest.fixture(scope="session")
def script():
    """Import a module of packaging/, which is a folder of scripts and not a package."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "packaging")
        yield import_module
