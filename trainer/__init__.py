"""An exact video poker trainer. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trainer.api import analyze, load_game, optimal_return, solve

__all__ = ["analyze", "load_game", "optimal_return", "solve"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = function = getattr(import_module("trainer.api"), name)
    return function
