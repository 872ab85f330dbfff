"""Where the stand-alone program starts."""

import multiprocessing
import os
import sys
from pathlib import Path

from trainer.cli import main
from trainer.files import cache_dir

# numba stamps a frozen program's cache with its executable, and on Windows there are two.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_dir() / "kernels" / Path(sys.executable).stem))

# The loader has read the bundle's path. A file manager or PDF viewer must not inherit it.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

# The analysis process is this program again, and must find the bundle's libraries for itself.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
multiprocessing.freeze_support()
main()
