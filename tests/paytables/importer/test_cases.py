"""Paytables as players paste and save them, each with its right reading in `expected.json`."""

import json
from pathlib import Path

import pytest

from trainer import optimal_return
from trainer.errors import InputError
from trainer.paytables.importer.likeness import top_pays
from trainer.paytables.importer.read import read_file
from trainer.paytables.library import library_game

FOLDERS = sorted((Path(__file__).parents[2] / "data" / "paytables").iterdir())
CASES = {
    case["file"]: (folder / case["file"], case)
    for folder in FOLDERS
    for case in json.loads((folder / "expected.json").read_bytes())
}
#: The cases that may be refused in so many words, and are.
REFUSED = {"foreign.txt", "grouped-quads-list.txt"}


@pytest.mark.parametrize("name", CASES)
def test_a_paytable_is_read_rightly_or_its_fault_is_named(name):
    path, case = CASES[name]
    if "error_names" in case or name in REFUSED:
        with pytest.raises(InputError, match=f"(?i){case.get('error_names') or case['or_names']}"):
            read_file(path)
        return
    reading = read_file(path)
    if "game" in case:
        game = library_game(case["game"])
        assert (reading.game.deck, top_pays(reading.game)) == (game.deck, top_pays(game))
    else:
        expected = case.get("return") or case["return_percent"] / 100
        assert float(optimal_return(reading.game)) == pytest.approx(expected, abs=1e-6)
    assert case.get("warning_names", "") in " ".join(reading.warnings).lower()
    assert not (case.get("no_warning") and reading.warnings)
