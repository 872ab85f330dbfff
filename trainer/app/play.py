"""Playing a machine."""

from trainer.practice.carrying import machine_key
from trainer.practice.record import Mode, Stake
from trainer.practice.session import Options
from trainer.rules.machine import Machine
from trainer.storage.settings import Settings


def options_for(machine: Machine, settings: Settings) -> Options:
    """What a session needs to know of the machine and the settings."""
    stake = Stake.at(machine.spot, machine.denomination_cents, machine.hands)
    mode = Mode(settings.mode)
    return Options(stake, mode, settings.test_hands, settings.thresholds, machine_key(machine))


def next_bet(machine: Machine) -> int:
    """The coins after a press of Bet One, which goes round from the largest bet to the least."""
    bets = machine.game.bets
    return next((coins for coins in bets if coins > machine.coins), bets[0])
