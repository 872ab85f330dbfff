"""What a player does with machines: the one being played, and those that they have saved."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from trainer.app.games import find_game, game_with_id
from trainer.errors import InputError
from trainer.paytables.library import DEFAULT_GAME
from trainer.rules.machine import DEFAULT_PACE, Machine
from trainer.rules.paytable import Paytable
from trainer.storage.machines import load_current
from trainer.storage.settings import Settings


def last_machine(settings: Settings) -> tuple[Machine, str]:
    """The machine that was being played, and what went wrong in finding it, if anything."""
    try:
        machine = load_current() or _from_settings(settings, find_game(settings.game))
    except InputError as error:
        machine = _from_settings(settings, find_game(DEFAULT_GAME))
        return machine, f"Your last game could not be opened. {error}"
    # Only a saved machine has pays of its own. Any other follows edits to its game's file.
    if not machine.id and (game := game_with_id(machine.game.id)):
        machine = machine.with_game(game) if game != machine.game else replace(machine, game=game)
    return machine, ""


def machine_for(game: Paytable, playing: Machine, settings: Settings) -> Machine:
    """An unsaved machine with this game, at the stake being played and with no meters.

    A saved machine's pace and cash back are its own, so they do not come along.
    """
    machine = replace(playing, meters=(), name="", id="").with_game(game)
    if playing.id:
        return replace(machine, pace=settings.pace_per_hour or DEFAULT_PACE, cashback=Fraction(0))
    return machine


def _from_settings(settings: Settings, game: Paytable) -> Machine:
    """Releases before 1.2 kept what was being played among the settings."""
    coins = settings.coins if settings.coins in game.bets else game.bets[-1]
    feature, pace = game.feature, settings.pace_per_hour or DEFAULT_PACE
    hands = settings.hands if settings.hands in feature.hand_counts else feature.usual_hands
    machine = Machine(game, settings.denomination_cents, coins, hands, pace=pace)
    with suppress(InputError, ValueError, ZeroDivisionError):
        percent = Fraction(settings.bankroll.get("cashback", "0").strip("% "))
        machine = replace(machine, cashback=percent / 100)
    return machine
