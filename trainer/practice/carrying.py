"""What each machine carries from deal to deal, waiting for the player to come back to it."""

import random
from collections.abc import Mapping
from dataclasses import replace

from trainer.paytables.file_format import digest
from trainer.practice.record import HandRecord, Stake
from trainer.rules.features.base import State

#: Ends the name of a state whose luck has been dealt and seen, and so is never dealt again.
_DEALT = ", dealt"


class Carrying:
    """`states` is what the history keeps. It is replaced, never changed."""

    def __init__(self, states: Mapping[str, State]) -> None:
        self.states = states

    def waiting(self, stake: Stake) -> Stake:
        state = self.states.get(_machine(stake)) if self.states else None
        return stake if state is None else replace(stake, state=state)

    def dealt(self, stake: Stake, rng: random.Random) -> Stake:
        """A waiting stake, with the luck of its deal."""
        feature = stake.game.feature
        if list(feature.lucks(stake.spot)) == [stake.state]:
            return stake
        if (name := _machine(stake) + _DEALT) not in self.states:
            self.states = {**self.states, name: feature.luck(stake.spot, rng)}
        return replace(stake, state=self.states[name])

    def fix(self, stake: Stake, state: State) -> None:
        name = _machine(stake)
        self.states = {**self.states, name: state, name + _DEALT: state}

    def settle(self, record: HandRecord) -> None:
        stake = record.stake
        if self.states or stake.game.feature.carries:
            name = _machine(stake)
            others = {
                n: state for n, state in self.states.items() if n not in (name, name + _DEALT)
            }
            _, state = stake.settle(record.deal, record.played, record.upcoming)
            self.states = others if state == stake.spot.opening.state else others | {name: state}


def _machine(stake: Stake) -> str:
    """As in a casino, each game, denomination and number of hands is a machine of its own."""
    bet = stake.game.feature.kept_under(stake.spot)
    return f"{digest(stake.game)[:12]}, {stake.denomination_cents}c x {stake.hands}, {bet}"
