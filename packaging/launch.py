#!/usr/bin/env python3
"""Run the trainer from a checkout, installing what it needs first.

    launch.py [ARGUMENTS]        open the trainer; the arguments go to vptrainer
    launch.py test [ARGUMENTS]   run the tests; the arguments go to pytest
    launch.py lint               run ruff, mypy and import-linter
    launch.py bundle [FOLDER]    build the stand-alone program, in dist/ by default

This file stays valid Python 2.7, so that any Python can say that it is the wrong one.
"""

import platform
import sys

OLDEST, NEWEST = (3, 11), (3, 14)

if __name__ == "__main__":
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        oldest, newest = (".".join(map(str, version)) for version in (OLDEST, NEWEST))
        lines = [
            "vptrainer: This is Python " + platform.python_version() + ".",
            "The trainer and its dependencies need Python " + oldest + " to " + newest + ".",
            "Install one (https://www.python.org/downloads/) and start the launcher with it:",
            "  python" + newest + " " + sys.argv[0],
        ]
        sys.exit("\n".join(lines))

    # Python leaves this folder off the path under -P, -I and PYTHONSAFEPATH.
    from pathlib import Path

    here = Path(__file__).resolve().parent
    sys.path[:0] = [str(here), str(here.parent)]

    from tasks import main

    sys.exit(main(sys.argv[1:]))
