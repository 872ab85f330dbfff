import subprocess
import sys
from fractions import Fraction

import pytest

import trainer


def test_the_public_names_are_these_four():
    assert trainer.__all__ == ["analyze", "load_game", "optimal_return", "solve"]


def test_the_results_keep_their_documented_fields():
    game = trainer.load_game("9/6 JoB")
    solution, analysis = trainer.solve(["Jh", "Qh", "Qs", "Kd", "Ah"], game), trainer.analyze(game)
    assert (game.id, game.name) == ("jacks-or-better-9-6", "Jacks or Better 9/6")
    assert (solution.hand[0], solution.dealt, solution.holds[0].mask) == (
        "Jh",
        "jacks or better",
        6,
    )
    assert trainer.optimal_return(game) == Fraction(1653526326983, 1661102543100)
    assert (analysis.lines[0].line, analysis.lines[0].pay) == ("royal flush", 800)
    assert round(float(trainer.optimal_return(game, coins=1)), 6) == 0.983735


def loaded_by(code):
    report = "; import sys; print(*{'numba', 'numpy', 'PySide6', 'pyqtgraph'} & set(sys.modules))"
    return subprocess.check_output([sys.executable, "-c", code + report], text=True).split()


def test_importing_the_package_loads_neither_qt_nor_numba():
    assert loaded_by("from trainer import *; load_game('NSUD')") == []


def test_the_window_starts_without_the_solver():
    assert loaded_by("import trainer.cli, trainer.gui.application") == ["PySide6"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: trainer.solve(None),
        lambda: trainer.solve([1, 2, 3, 4, 5]),
        lambda: trainer.solve("Jh Qh Qs Kd Ah", coins=5.0),
        lambda: trainer.load_game(5),
    ],
)
def test_the_wrong_kind_of_argument_is_a_value_error_and_a_type_error(call):
    with pytest.raises(ValueError) as raised:
        call()
    assert isinstance(raised.value, TypeError)
