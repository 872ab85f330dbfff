"""What any installed copy of the trainer must be able to do."""

import re
import tomllib
from pathlib import Path

from tests.end_to_end.desktop import opened
from tests.support import reference
from trainer.gui.shell.window import RAIL
from trainer.storage.settings import settings_file

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def shipped_files():
    """Every module and resource of the checkout, by its path once installed."""
    modules = {path.relative_to(ROOT) for path in ROOT.glob("trainer/**/*.py")}
    data = {"trainer" / path.relative_to(ROOT) for path in ROOT.glob("resources/**/*.*")}
    return {path.as_posix() for path in modules | data}


def check_commands(program):
    assert PROJECT["version"] in program.run("--version").stdout

    listing = program.run("--help")
    assert listing.returncode == 0, listing.stderr
    commands = re.findall(r"^  (\w+)", listing.stdout.partition("Commands:")[2], re.MULTILINE)
    assert {"games", "solve", "analyze", "log"} <= set(commands)

    known = [*reference("games"), *reference("more_games"), *reference("feature_games")]
    assert {game["id"] for game in program.json("games")} == {game["id"] for game in known}
    assert program.json("solve", "Jh Qh Qs Kd Ah")["holds"][0]["exact"] == "1661/1081"
    assert program.json("analyze")["exact"] == "1653526326983/1661102543100"
    assert "Pair of queens" in program.run("solve", "Jh Qh Qs Kd Ah").stdout

    assert program.run("chart", "--level", "simple", "-o", "chart.pdf").returncode == 0
    assert Path(program.options["cwd"], "chart.pdf").read_bytes().startswith(b"%PDF")

    refused = program.run("solve", "Jh Qh")
    assert refused.returncode == 2
    assert "Traceback" not in refused.stderr

    no_display = program.run()
    assert no_display.returncode > 0
    assert "no display" in no_display.stderr


def check_pages(program, home):
    """Pages are imported when first opened, so one can be left out of a package without a sign."""
    errors = home / "errors.log"
    with opened(program) as window:
        for number, page in [(8, "lab"), *reversed(list(enumerate(RAIL, start=1)))]:
            window.press(f"ctrl+{number}")
            window.wait_for(
                f"the {page} page",
                lambda page=page: errors.exists() or settings_file(home).read().page == page,
            )
    assert not errors.exists(), errors.read_text(encoding="utf-8")
