"""`machines.json`: the machines that the player has saved, and the one being played."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from msgspec import Struct, structs

from trainer.errors import InputError
from trainer.files import home_dir
from trainer.paytables.file_format import to_toml
from trainer.rules.lines import parse_line
from trainer.rules.machine import IdleMeters, Machine
from trainer.rules.meters import Meter
from trainer.storage.documents import MALFORMED, Document, Json, convert
from trainer.storage.history.rows import read_game
from trainer.storage.paytables import user_games

FORMAT = 2
FILE_NAME = "machines.json"


class _MeterEntry(Struct, omit_defaults=True):
    line: str
    amount: Fraction
    reset: Fraction | None = None
    rise: Fraction = Fraction(0)
    seen: datetime | None = None


class _Entry(Struct, omit_defaults=True, dict=True):
    id: str
    name: str
    #: The game's id, and the machine's own copy of it as TOML.
    game: str
    paytable: str
    denomination_cents: int
    coins: int
    hands: int
    meters: list[_MeterEntry]
    cashback: Fraction
    pace: int
    idle_meters: tuple[int, int, list[_MeterEntry]] | None = None

    def __post_init__(self) -> None:
        _ = self.machine  # An entry that makes no machine counts as damaged.

    @cached_property
    def machine(self) -> Machine:
        idle = self.idle_meters
        return Machine(
            game=read_game(self.game, self.paytable),
            denomination_cents=self.denomination_cents,
            coins=self.coins,
            hands=self.hands,
            meters=_meters(self.meters),
            cashback=self.cashback,
            pace=self.pace,
            name=self.name,
            id=self.id,
            idle_meters=IdleMeters(idle[0], idle[1], _meters(idle[2])) if idle else None,
        )


class _Stored(Struct):
    machines: list[_Entry] = []
    current: _Entry | None = None


def saved_machines() -> list[Machine]:
    return [entry.machine for entry in _document().read().machines]


def change_machines(changed: Callable[[list[Machine]], Iterable[Machine]]) -> None:
    """Raises InputError if the new list cannot be saved."""

    def change(stored: _Stored) -> _Stored:
        machines = changed([entry.machine for entry in stored.machines])
        return structs.replace(stored, machines=list(map(_entry, machines)))

    _document().change(change)


def load_current() -> Machine | None:
    """The machine that was last played, if one is stored."""
    entry = _document().read().current
    return entry.machine if entry else None


def save_current(machine: Machine) -> None:
    """Raises InputError if it cannot be saved."""
    if machine != load_current():
        _document().change(lambda stored: structs.replace(stored, current=_entry(machine)))


def _document() -> Document[_Stored]:
    return Document(home_dir(), FILE_NAME, _Stored, FORMAT, _upgrade)


def _upgrade(_home: Path, stored: Json) -> Json:
    """Format 1 had no ids, and showed a machine with the pays that its game had at the time."""
    own = {game.id: game for game in user_games()[0]}

    def upgraded(number: int, entry: Json) -> Json:
        with suppress(*MALFORMED):  # Reading will report it.
            meters = [{"line": line, "amount": amount} for line, amount in entry["meters"].items()]
            entry = entry | {"id": f"first-{number}", "meters": meters}
            with suppress(InputError):  # Pays that its bet or meters do not fit were not shown.
                if game := own.get(entry["game"]):
                    shown = replace(convert(entry, _Entry).machine, game=game)
                    entry["paytable"] = to_toml(shown.game)
        return entry

    return {"machines": [upgraded(*each) for each in enumerate(stored.get("machines", []), 1)]}


def _entry(machine: Machine) -> _Entry:
    idle = machine.idle_meters
    return _Entry(
        id=machine.id,
        name=machine.name,
        game=machine.game.id,
        paytable=to_toml(machine.game),
        denomination_cents=machine.denomination_cents,
        coins=machine.coins,
        hands=machine.hands,
        meters=_meter_entries(machine.meters),
        cashback=machine.cashback,
        pace=machine.pace,
        idle_meters=(idle[0], idle[1], _meter_entries(idle[2])) if idle else None,
    )


def _meter_entries(meters: Sequence[Meter]) -> list[_MeterEntry]:
    return [_MeterEntry(m.line.name, m.amount, m.reset, m.rise, m.seen) for m in meters]


def _meters(entries: Sequence[_MeterEntry]) -> tuple[Meter, ...]:
    return tuple(Meter(parse_line(e.line), e.amount, e.reset, e.rise, e.seen) for e in entries)
