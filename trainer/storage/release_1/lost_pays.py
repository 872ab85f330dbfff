"""Finding pays of which only the hash is left, because a meter or a pay has changed since.

Each guess is confirmed by the hash, so the pays that are found are never wrong.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache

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
#: With two meters: how many cents of the larger to try each way, how many lie between solves,
#: and how far the smaller may be from a straight line between those.
_PAIR_CENTS, _PAIR_STEP, _PAIR_SLACK = 50_000, 2_500, 5
_MOST_STEPS = 12
#: No real meter adds this much to a return.
_LARGEST_GAIN = 0.1


def find_lost(
    known: KnownTables, keys: Set[str], returns: Mapping[str, float]
) -> dict[str, list[Spot]]:
    """The spots that have these hashes. `returns` is what an exam recorded for some of them."""
    found = {key: [spot] for key, spot in _near_meters(known.machines, keys)} if keys else {}
    for key in (keys - found.keys()) & returns.keys():
        if spots := _one_change(known, key, returns[key]) or _two_meters(known, key, returns[key]):
            found[key] = spots
    return found


def _near_meters(machines: Sequence[Machine], keys: Set[str]) -> Iterator[tuple[str, Spot]]:
    """Try each meter at every cent around where it stands now."""
    meters = [(machine, meter) for machine in machines for meter in machine.meters]
    reach = min(_CENTS_EACH_WAY, _CENTS_IN_ALL // max(1, len(meters)))
    for machine, meter in meters:
        spot, line = machine.spot, machine.game.lines.index(meter.line)
        now, rules = _parts(spot, line), _rules_with_blanks(spot, line)
        cent = PARTS_PER_COIN // machine.denomination_cents
        for parts in range(now - reach * cent, now + reach * cent, cent):
            if (key := hashed(rules.format(parts))) in keys:
                yield key, _paying(spot, line, parts)


def _one_change(known: KnownTables, key: str, wanted: float) -> list[Spot]:
    """If several of the player's games are one change away, any of them may have paid so."""
    for spot, line in _lines_to_vary(known, wanted):
        with suppress(InputError):  # No table has the pay that it would take.
            guess = _returning(spot, line, wanted)
            if hashed(rules_text(guess)) == key:
                near = known.own_games_near(guess.game) if spot.game in known.own_games else []
                games = [replace(guess.game, id=game.id, name=game.name) for game in near]
                return [guess._replace(game=game) for game in games or [guess.game]]
    return []


def _two_meters(known: KnownTables, key: str, wanted: float) -> list[Spot]:
    for machine in known.machines:
        if len(machine.meters) != 2 or not _is_quick_to_solve(machine.game):
            continue
        gain = wanted - _return_of(machine.glass)
        if 0 < gain < _LARGEST_GAIN and (spot := _pair_with_hash(machine, key, wanted)):
            return [spot]
    return []


def _pair_with_hash(machine: Machine, key: str, wanted: float) -> Spot | None:
    """For each amount on the larger meter, the return leaves only a few cents for the smaller."""
    by_size = sorted(machine.meters, key=lambda meter: meter.amount)
    small, large = (machine.game.lines.index(meter.line) for meter in by_size)
    spot, cent = machine.spot, PARTS_PER_COIN // machine.denomination_cents
    rules, now = _rules_with_blanks(spot, large, small), _parts(spot, large) // cent

    @cache
    def small_cents(large_cents: int) -> float:
        moved = _paying(spot, large, large_cents * cent)
        return _parts(_returning(moved, small, wanted), small) / cent

    starts = range(now - _PAIR_CENTS, now + _PAIR_CENTS, _PAIR_STEP)
    for start in sorted(starts, key=lambda start: abs(start - now)):
        with suppress(InputError):
            first, last = small_cents(start), small_cents(start + _PAIR_STEP)
            for step in range(_PAIR_STEP):
                middle = round(first + (last - first) * step / _PAIR_STEP)
                for cents in range(middle - _PAIR_SLACK, middle + _PAIR_SLACK + 1):
                    pair = (start + step) * cent, cents * cent
                    if hashed(rules.format(*pair)) == key:
                        return _paying(_paying(spot, large, pair[0]), small, pair[1])
    return None


def _rules_with_blanks(spot: Spot, *lines: int) -> str:
    """The text that was hashed, with a field for `str.format` in place of each line's pay."""
    text = rules_text(spot).replace("{", "{{").replace("}", "}}")
    for field, line in enumerate(lines):
        rule = spot.game.lines[line]
        name = repr((rule.kind.value, rule.ranks, rule.kickers))
        text = text.replace(f"{name}, {_parts(spot, line)}", f"{name}, {{{field}}}")
    return text


def _parts(spot: Spot, line: int) -> int:
    return spot.game.parts[spot.game.column(spot.coins)][line]


def _paying(spot: Spot, line: int, parts: int) -> Spot:
    return with_jackpots(spot, {line: Fraction(parts, PARTS_PER_COIN)})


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
    last = _parts(spot, line)
    parts, last_return = last + PARTS_PER_COIN, _return_of(spot)
    for _ in range(_MOST_STEPS):
        if parts == last or (now := _return_of(_paying(spot, line, parts))) == last_return:
            break
        step = (wanted - now) * (parts - last) / (now - last_return)
        last, last_return, parts = parts, now, parts + round(step)
    return _paying(spot, line, parts)


def _return_of(spot: Spot) -> float:
    from trainer.solver.game import optimal_return

    return float(optimal_return(spot))
