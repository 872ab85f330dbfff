"""The machines that the player has found: `machines.json`, and their ranking as CSV."""

import csv
import io
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from trainer import figures
from trainer.bankroll.plan import PlayerLevel, TripLength, TripPlan
from trainer.bankroll.trip import Bound, Estimate
from trainer.errors import InputError
from trainer.files import home_dir
from trainer.paytables.file_format import to_toml
from trainer.rules.lines import parse_line
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.storage.export import as_text
from trainer.storage.history.rows import GARBLED, read_game
from trainer.storage.json_file import DamagedFileError, JsonFile
from trainer.storage.paytables import user_games

FORMAT = 1
FILE_NAME = "machines.json"
MAX_MACHINES = 500
_WRITING = threading.RLock()
MACHINE_PACE = Bound(
    lambda pace: pace.denominator == 1 and 1 <= pace <= 10_000,
    "The pace is a whole number of deals, from 1 to 10,000.",
)


def trip_plan(machine: Machine, length: TripLength, risk: Fraction) -> TripPlan:
    pace, coin = Fraction(machine.pace), machine.coin
    deals = length.deals(pace)
    return TripPlan(machine.spot, coin, None, deals, machine.hands, machine.cashback, pace, risk)


def meters_text(machine: Machine, symbol: str) -> str:
    return "; ".join(
        f"{meter.line.title} {figures.money(meter.amount * figures.MICROS_PER_UNIT, symbol)}"
        for meter in machine.meters
    )


class RankedMachine(NamedTuple):
    """A machine's figures. Each is None until it is known."""

    machine: Machine
    #: Under perfect play, before cash back.
    optimal_return: Fraction | None
    level: PlayerLevel | None
    #: In bets, for the trip.
    bring: Estimate | None

    @property
    def total_return(self) -> Fraction | None:
        return None if self.optimal_return is None else self.optimal_return + self.machine.cashback

    @property
    def hourly(self) -> float | None:
        """The money won in an hour of perfect play. Negative is a cost."""
        return None if self.total_return is None else self._hour_of(float(self.total_return - 1))

    @property
    def hourly_at_level(self) -> float | None:
        if self.hourly is None or self.level is None:
            return None
        return self.hourly - self._hour_of(self.level.loss_bets)

    @property
    def bankroll(self) -> float | None:
        return self.bring.value * self._bet if self.bring else None

    @property
    def _bet(self) -> float:
        return float(self.machine.coin * self.machine.spot.wager)

    def _hour_of(self, bets: float) -> float:
        return bets * self._bet * self.machine.hands * self.machine.pace


class MachineList(NamedTuple):
    machines: tuple[Machine, ...] = ()
    #: Entries that this version cannot read. They are written back as they are.
    unread: tuple[object, ...] = ()
    notice: str = ""


def _file() -> JsonFile:
    return JsonFile(home_dir() / FILE_NAME, FORMAT)


def _entries() -> list[object]:
    entries = _file().read_known().get("machines", [])
    if not isinstance(entries, list):
        raise DamagedFileError(f"{FILE_NAME} cannot be used: it is damaged.")
    return entries


def load_machines() -> MachineList:
    try:
        entries = _entries()
    except InputError as error:
        return MachineList(notice=str(error))
    machines, unread = [], []
    for number, entry in enumerate(entries, 1):
        try:
            machine = _from_entry(entry)
        except GARBLED:
            unread.append(entry)
            continue
        if not machine.id:
            machine = replace(machine, id=f"first-{number}")
            own = {game.id: game for game in user_games()[0]}
            with suppress(InputError):
                machine = replace(machine, game=own.get(machine.game.id, machine.game))
        machines.append(machine)
    notice = f"{figures.counted(len(unread), 'machine')} in {FILE_NAME} cannot be read."
    return MachineList(tuple(machines), tuple(unread), notice if unread else "")


def load_current() -> Machine | None:
    """The machine that was last played, if one is stored. Raises InputError."""
    entry = _file().read_known().get("current")
    try:
        return None if entry is None else _from_entry(entry)
    except GARBLED:
        raise InputError(f"Its entry in {FILE_NAME} is damaged.") from None


def save_current(machine: Machine) -> None:
    """Raises OSError. A newer file is left alone."""
    with _WRITING, suppress(InputError):
        _file().update({"current": _to_entry(machine)})


def save_machine(old: Machine | None, new: Machine | None) -> None:
    """Add, replace or remove one machine. Raises InputError if the change cannot be kept."""
    stored = load_machines()
    machines = list(stored.machines)
    place = machines.index(old) if old in machines else len(machines)
    machines[place : place + 1] = [new] if new else []
    if len(machines) > max(MAX_MACHINES, len(stored.machines)):
        raise InputError(f"The list holds at most {MAX_MACHINES} machines. Remove one first.")
    try:
        with _WRITING:
            try:
                _entries()
            except DamagedFileError:
                _file().keep_damaged()
            _file().update({"machines": [*map(_to_entry, machines), *stored.unread]})
    except OSError as error:
        raise InputError(f"The list could not be saved: {error.strerror}.") from None


def _to_entry(machine: Machine) -> dict[str, object]:
    return {
        "id": machine.id,
        "name": machine.name,
        "game": machine.game.id,
        "paytable": to_toml(machine.game),
        "denomination_cents": machine.denomination_cents,
        "coins": machine.coins,
        "hands": machine.hands,
        "meters": {meter.line.name: str(meter.amount) for meter in machine.meters},
        "cashback": str(machine.cashback),
        "pace": machine.pace,
    }


def _from_entry(entry: Any) -> Machine:
    cents, coins, hands, pace = (
        int(str(entry[key])) for key in ("denomination_cents", "coins", "hands", "pace")
    )
    game = read_game(entry["game"], entry["paytable"])
    meters = tuple(
        Meter(parse_line(name), Fraction(money)) for name, money in entry["meters"].items()
    )
    cashback, machine_id = Fraction(entry["cashback"]), entry.get("id", "")
    return Machine(game, cents, coins, hands, meters, cashback, pace, entry["name"], machine_id)


def ranking_csv(ranking: Iterable[RankedMachine], symbol: str) -> str:
    """With the byte order mark that Excel needs. An unknown figure is an empty cell."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(
        ("name", "game", "denomination", "coins", "hands", "meters", "cash_back_percent", "pace",
         "return_percent", "per_hour", "per_hour_at_your_level", "trip_bankroll")
    )  # fmt: skip
    for ranked in ranking:
        machine, paid = ranked.machine, ranked.total_return
        money = ranked.hourly, ranked.hourly_at_level, ranked.bankroll
        writer.writerow(
            (
                *map(as_text, (machine.name, machine.game.name)),
                *(float(machine.coin), machine.coins, machine.hands),
                as_text(meters_text(machine, symbol)),
                *(float(100 * machine.cashback), machine.pace),
                None if paid is None else round(float(100 * paid), 4),
                *(None if amount is None else f"{amount:.2f}" for amount in money),
            )
        )
    return "\ufeff" + out.getvalue()
