"""Finding pays of which only the hash is left, because a meter or a pay has changed since.

Each guess is confirmed by the hash, so a wrong game is never given.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from fractions import Fraction

from trainer.errors import InputError
from trainer.paytables.library import library
from trainer.rules.features.base import PLAIN
from trainer.rules.machine import Machine
from trainer.rules.meters import with_jackpots
from trainer.rules.paytable import PARTS_PER_COIN, Paytable
from trainer.rules.spot import Spot
from trainer.storage.release_1.tables import KnownTables, hashed, rules_text

#: How many cents to try on each side of a meter, and over all meters. A million take a second.
_CENTS_EACH_WAY, _CENTS_IN_ALL = 100_000, 1_000_000
_MOST_STEPS = 12
#: No real meter adds this much to a return.
_LARGEST_GAIN = 0.1


def find_lost(known: KnownTables, keys: Set[str], returns: Mapping[str, float]) -> dict[str, Spot]:
    """The spots that have these hashes. `returns` is what an exam recorded for some of them."""
    found = dict(_near_meters(known.machines, keys)) if keys else {}
    for key in (keys - found.keys()) & returns.keys():
        for spot, line in _lines_to_vary(known, returns[key]):
            with suppress(InputError):  # No table has the pay that it would take.
                guess = _returning(spot, line, returns[key])
                if hashed(rules_text(guess)) == key:
                    found[key] = guess
                    break
    return found


def _near_meters(machines: Sequence[Machine], keys: Set[str]) -> Iterator[tuple[str, Spot]]:
    """Try each meter at every cent around where it stands now."""
    meters = [(machine, meter) for machine in machines for meter in machine.meters]
    reach = min(_CENTS_EACH_WAY, _CENTS_IN_ALL // max(1, len(meters)))
    for machine, meter in meters:
        spot, line = machine.spot, machine.game.lines.index(meter.line)
        rule = repr((meter.line.kind.value, meter.line.ranks, meter.line.kickers))
        now = spot.game.parts[spot.game.column(spot.coins)][line]
        before, after = rules_text(spot).split(f"{rule}, {now}")
        cent = PARTS_PER_COIN // machine.denomination_cents
        for parts in range(now - reach * cent, now + reach * cent, cent):
            if (key := hashed(f"{before}{rule}, {parts}{after}")) in keys:
                yield key, with_jackpots(spot, {line: Fraction(parts, PARTS_PER_COIN)})


def _lines_to_vary(known: KnownTables, wanted: float) -> Iterator[tuple[Spot, int]]:
    """The machines' meters; any line of the player's games; a library game's top line."""
    for machine in known.machines:
        for meter in machine.meters:
            yield machine.spot, machine.game.lines.index(meter.line)
    for game in filter(_is_quick_to_solve, known.own_games):
        yield from ((Spot.of(game), line) for line in range(len(game.lines)))
    for game in filter(_is_quick_to_solve, library()):
        if 0 < wanted - _return_of(spot := Spot.of(game)) < _LARGEST_GAIN:
            yield spot, game.pays.index(max(game.pays, key=lambda pays: pays[-1]))


def _is_quick_to_solve(game: Paytable) -> bool:
    return game.feature == PLAIN and not game.special_royals


def _returning(spot: Spot, line: int, wanted: float) -> Spot:
    """The spot with this line at the pay that gives this return, by the secant method."""

    def paying(parts: int) -> Spot:
        return with_jackpots(spot, {line: Fraction(parts, PARTS_PER_COIN)})

    last = spot.game.parts[spot.game.column(spot.coins)][line]
    parts, last_return = last + PARTS_PER_COIN, _return_of(spot)
    for _ in range(_MOST_STEPS):
        if parts == last or (now := _return_of(paying(parts))) == last_return:
            break
        step = (wanted - now) * (parts - last) / (now - last_return)
        last, last_return, parts = parts, now, parts + round(step)
    return paying(parts)


def _return_of(spot: Spot) -> float:
    from trainer.solver.game import optimal_return

    return float(optimal_return(spot))
