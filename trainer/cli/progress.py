"""`vptrainer progress`: the player's level. It only reads, so it works while the window is open."""

from datetime import date

import click

from trainer import figures
from trainer.app import level_words
from trainer.app.level import levels_of, machines_played
from trainer.app.machines import last_machine, machine_for
from trainer.cli.options import json_option, print_json, print_table, print_text, read_game
from trainer.files import home_dir
from trainer.practice.clock import Clock
from trainer.practice.level.result import Level, Readiness
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable
from trainer.storage.filing import filing_id
from trainer.storage.history.answers import played_games
from trainer.storage.history.reader import open_history
from trainer.storage.settings import settings_file


@click.command("progress")
@click.option(
    "-g",
    "--game",
    metavar="GAME",
    callback=lambda context, option, name: (
        None if name is None else read_game(context, option, name)
    ),
    help="Only this game. One that you have not played is forecast [every game played].",
)
@json_option
def command(game: Paytable | None, as_json: bool) -> None:
    """Show your level: what you give up on each game, and to which habits."""
    settings, history = settings_file(home_dir()).read(), open_history(home_dir())
    playing = last_machine(settings)[0]
    machines = machines_played(history, playing, settings)
    if game:
        same = [each for each in (playing, *machines) if filing_id(each.game) == filing_id(game)]
        machines = same[:1] or [machine_for(game, playing, settings)]
    levels, today = (
        levels_of(history, machines, settings.ready_loss),
        Clock().now().astimezone().date(),
    )
    if as_json:
        counts = {filing_id(each.spot.game): each.answers for each in played_games(history)}
        answers = [counts.get(filing_id(machine.game), 0) for machine in machines]
        print_json([_as_json(*each, today) for each in zip(levels, machines, answers, strict=True)])
    elif not levels:
        print_text("You have played no hands yet. Play some in the window, or take the exam there.")
    else:
        for level, machine in zip(levels, machines, strict=True):
            _print_level(level, machine, settings.currency, today)


def _as_json(level: Level, machine: Machine, answers: int, today: date) -> dict[str, object]:
    loss, low, high = level.estimate or (None, None, None)
    return {
        "game": filing_id(level.spot.game),
        "answers": answers,
        "answers_used": level.answers,
        "loss": loss,
        "low": low,
        "high": high,
        "ready": level.readiness is Readiness.READY,
        "verdict": level.readiness,
        "trend": level.trend,
        "forecast_from": filing_id(level.source.spot.game) if level.source else None,
        "per_hour": None if loss is None else machine.hourly_micros(loss) / figures.MICROS_PER_UNIT,
        "parts": level.parts if level.estimate else dict.fromkeys(level.parts),
        "habits": [
            {
                "text": habit.text,
                "loss": habit.loss,
                "misses": habit.misses,
                "chances": habit.chances,
                "trend": habit.trend,
                "due": habit.due and max(habit.due, today).isoformat(),
            }
            for habit in level.habits
        ],
    }


def _print_level(level: Level, machine: Machine, currency: str, today: date) -> None:
    print_text(level_words.game_title(level.spot))
    print_text(level_words.loss_sentence(level, machine, currency))
    if level.estimate:
        chart, habits, slips = level_words.parts_words(level, machine, currency)
        print_text(
            f"{level_words.range_sentence(level, machine, currency)}\n"
            f"{level_words.verdict_words(level)}. Trend: {level.trend}. "
            f"An hour: chart {chart}, habits {habits}, slips {slips}."
        )
    costs = level_words.habit_costs(level, machine, currency)
    rows = [
        (
            habit.text,
            cost,
            f"{habit.misses:,} of {habit.chances:,}",
            level_words.due_words(habit.due, today),
        )
        for habit, cost in zip(level.habits, costs, strict=True)
    ]
    if rows:
        print_text("")
        print_table(("Habit", "An hour", "Missed", "Due"), rows, "lrrl")
    print_text("")
