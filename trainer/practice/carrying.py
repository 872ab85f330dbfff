"""What each machine carries from deal to deal, waiting for the player to come back to it."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace

from trainer.paytables.file_format import digest
from trainer.practice.record import HandRecord, Stake
from trainer.rules.features.base import State
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable

#: Ends the name of a state whose luck has been dealt and seen, and so is never dealt again.
_DEALT = ", dealt"
#: Begins the name, which ends in a hand's uid, of luck that is hidden until that hand's draw.
_UNDRAWN = "undrawn "


def machine_key(machine: Machine) -> str:
    """What a machine's multipliers are filed under. No meter changes it.

    A saved machine is known by its id, and any other by the pays on its glass.
    """
    if machine.id:
        return f"{machine.id} {machine.game.feature.key}"
    return _pays_key(machine.game)


def given_to_machines(states: Mapping[str, State], saved: Iterable[Machine]) -> dict[str, State]:
    """Upgrades the states of release 1.1.0, which filed them all by pays, meters included."""
    given = {}
    for machine in saved:
        before = _pays_key(machine.spot.game)
        for name, state in states.items():
            if name.startswith(f"{before}, {machine.denomination_cents}c x "):
                given[machine_key(machine) + name.removeprefix(before)] = state
    return given | dict(states)


class Carrying:
    """`states` is what the history keeps. It is replaced, never changed.

    Each `machine` is a `machine_key`, or empty for an unsaved machine with no meters.
    """

    def __init__(self, states: Mapping[str, State]) -> None:
        self.states = states

    def waiting(self, machine: str, stake: Stake) -> Stake:
        state = self.states.get(_name(machine, stake)) if self.states else None
        return stake if state is None else replace(stake, state=state)

    def dealt(self, machine: str, stake: Stake, rng: random.Random) -> Stake:
        """A waiting stake, with the luck of its deal."""
        feature = stake.game.feature
        if list(feature.lucks(stake.spot)) == [stake.state]:
            return stake
        if (name := _name(machine, stake) + _DEALT) not in self.states:
            self.states = {**self.states, name: feature.luck(stake.spot, rng)}
        return replace(stake, state=self.states[name])

    def fix(self, machine: str, stake: Stake, state: State) -> None:
        name = _name(machine, stake)
        self.states = {**self.states, name: state, name + _DEALT: state}

    @property
    def undrawn(self) -> dict[str, State]:
        """For each hand that was saved before its draw, by uid, the state with its hidden luck."""
        hidden = (name for name in self.states if name.startswith(_UNDRAWN))
        return {name.removeprefix(_UNDRAWN): self.states[name] for name in hidden}

    def hide(self, uid: str, state: State) -> None:
        self.states = {**self.states, _UNDRAWN + uid: state}

    def reveal(self, uid: str) -> None:
        if (name := _UNDRAWN + uid) in self.states:
            self.states = {other: state for other, state in self.states.items() if other != name}

    def settle(self, machine: str, record: HandRecord) -> None:
        stake = record.stake
        if self.states or stake.game.feature.carries:
            name = _name(machine, stake)
            others = {
                n: state for n, state in self.states.items() if n not in (name, name + _DEALT)
            }
            _, state = stake.settle(record.deal, record.played, record.upcoming)
            self.states = others if state == stake.spot.opening.state else others | {name: state}


def _pays_key(game: Paytable) -> str:
    return digest(game)[:12]


def _name(machine: str, stake: Stake) -> str:
    """As in a casino, a machine keeps a state for each denomination and number of hands."""
    bet = stake.game.feature.kept_under(stake.spot)
    return f"{machine or _pays_key(stake.game)}, {stake.denomination_cents}c x {stake.hands}, {bet}"
