import sys
from dataclasses import asdict, replace
from fractions import Fraction
from pathlib import Path
from random import Random

import click

from trainer.cli.options import json_option, print_json, print_table, print_text
from trainer.errors import InputError, quoted
from trainer.lab import odds, outcome_file, outcomes, stud
from trainer.lab.break_even import Answer, answer
from trainer.lab.expression import read_number
from trainer.lab.notation import decimal_text, formula_text, fraction_text, percent_text

_MAX_ROUNDS = 1_000_000
# So that -5 reaches the check that says what is wrong with it, and is not taken for an option.
_SIGNED = {"ignore_unknown_options": True}


@click.group("lab", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Small tools that teach odds and expected value."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def _print_chance(chance: Fraction, as_json: bool) -> None:
    forms = odds.ChanceForms.of(chance)
    if as_json:
        print_json({"chance": chance, **asdict(forms)})
    else:
        cells = (forms.fraction, forms.percentage, forms.odds_against, forms.one_in)
        print_table(("Fraction", "Percentage", "Odds against", "1 in N"), [cells], "llll")


@command.command("odds", context_settings=_SIGNED, epilog=odds.LESSON)
@click.argument("chance", nargs=-1, required=True)
@json_option
def convert(chance: tuple[str, ...], as_json: bool) -> None:
    """Convert a chance, such as 9/47, 19%, 4 to 1 or 1 in 5."""
    _print_chance(odds.read_chance(" ".join(chance)), as_json)


@command.command(context_settings=_SIGNED)
@click.argument("outs")
@click.argument("unseen", default="47")
@click.option("--to-come", default="1", metavar="N", help="The cards still to come [1].")
@json_option
def outs(outs: str, unseen: str, to_come: str, as_json: bool) -> None:
    """The chance of hitting one of OUTS among UNSEEN cards [47]."""
    chance = odds.chance_of_outs(
        read_number(outs, "Outs"),
        read_number(unseen, "Unseen cards"),
        read_number(to_come, "Cards to come"),
    )
    _print_chance(chance, as_json)


@command.command(context_settings=_SIGNED)
@click.argument("call")
@click.argument("pot")
@json_option
def pot(call: str, pot: str, as_json: bool) -> None:
    """Pot odds for a CALL into a POT that includes their bet."""
    equity = odds.equity_needed(read_number(call, "The call"), read_number(pot, "The pot"))
    if as_json:
        print_json({"odds": 1 / equity - 1, "equity": equity})
    else:
        price = odds.ChanceForms.of(equity).odds_against
        print_text(f"The pot offers {price}. A call needs {percent_text(equity)} equity.")


@command.command(context_settings=_SIGNED)
@click.argument("chance")
@click.argument("times")
@json_option
def run(chance: str, times: str, as_json: bool) -> None:
    """The chance that something happens TIMES in a row."""
    count = read_number(times, "Times in a row")
    _print_chance(odds.chance_of_run(odds.read_chance(chance), count), as_json)


@command.command(context_settings=_SIGNED)
@click.argument("chance")
@click.argument("tries")
@json_option
def once(chance: str, tries: str, as_json: bool) -> None:
    """The chance that something happens at least once in TRIES."""
    count = read_number(tries, "Tries")
    _print_chance(odds.chance_at_least_once(odds.read_chance(chance), count), as_json)


@command.command(context_settings=_SIGNED)
@click.argument("target")
@click.argument("per_hand")
@json_option
def points(target: str, per_hand: str, as_json: bool) -> None:
    """The hands needed to earn TARGET points at PER_HAND each."""
    hands = odds.hands_to_target(
        read_number(target, "The target"), read_number(per_hand, "Points a hand")
    )
    if as_json:
        print_json({"hands": hands})
    else:
        print_text(f"Hands needed: {hands:,}")


@command.command(epilog=outcomes.LESSON)
@click.argument("file")
@click.option("--set", "changes", multiple=True, metavar="NAME=VALUE", help="Change a value.")
@json_option
def ev(file: str, changes: tuple[str, ...], as_json: bool) -> None:
    """Work out an outcome table's EV, or its break-even.

    FILE is an outcome file, - for standard input, or an example: coin, two-holds, semi-bluff or
    continuation-bet.
    """
    table = _open_table(file)
    for change in changes:
        name, equals, value = (part.strip() for part in change.partition("="))
        if not equals or (name not in table.values and name != table.unknown):
            raise InputError(f"--set {quoted(change)} must be NAME=VALUE for a name in the table.")
        table = replace(table, values=table.values | {name: value})
    result = answer(table)
    if as_json:
        print_json(_as_json(result))
        return
    unknown = table.unknown or ""
    for line in filter(None, (table.title, table.note)):
        print_text(line)
    if result.given is not None:
        print_text(f"With {unknown} = {decimal_text(result.given)}:")
    rows = [
        (row.name, *(formula_text(cell, unknown) for cell in (row.chance, row.profit, row.ev)))
        for row in result.shown.rows
    ]
    totals = {f"Total, {choice}": ev for choice, ev in result.shown.choices.items()}
    for name, total in (totals or {"Total": result.shown.ev}).items():
        rows.append((name, "1", "", formula_text(total, unknown)))
    print_table(("Outcome", "Chance", "Profit", "EV"), rows, "lrrr")
    print_text(result.verdict())


def _open_table(file: str) -> outcomes.OutcomeTable:
    if file == "-":
        return outcome_file.read_table(sys.stdin.buffer.read(outcome_file.MAX_BYTES + 1))
    if file in outcome_file.EXAMPLES and not Path(file).is_file():
        return outcome_file.load_example(file)
    return outcome_file.load_table(Path(file))


def _as_json(result: Answer) -> dict[str, object]:
    shown: dict[str, object] = {}
    if result.table.unknown is not None:
        shown["unknown"] = result.table.unknown
        shown["break_even"] = [root.value for root in result.break_even]
        shown["break_even_exact"] = [str(r.value) if r.exact else None for r in result.break_even]
        shown["always_even"] = result.always_even
    if result.shown.ev.number is not None:
        shown["ev"], shown["exact"] = result.shown.ev.number, str(result.shown.ev.number)
        if result.table.compare:
            shown["choices"] = {name: ev.number for name, ev in result.shown.choices.items()}
        shown["outcomes"] = [
            {
                "name": r.name,
                "chance": r.chance.number,
                "profit": r.profit.number,
                "ev": r.ev.number,
            }
            for r in result.shown.rows
        ]
    return shown


@command.command("stud", epilog=stud.LESSON)
@click.option("--ante", default="1", metavar="A", help="What each player antes [1].")
@click.option("--bet", default="1", metavar="B", help="The size of a bet [1].")
@click.option("--aces", default="1/2", metavar="SHARE", help="The share of aces [1/2].")
@click.option(
    "--rounds", type=click.IntRange(1, _MAX_ROUNDS), help="Also play this many, both betting."
)
@click.option("--seed", type=int, help="Deal the same rounds each time.")
@json_option
def one_card_stud(
    ante: str, bet: str, aces: str, rounds: int | None, seed: int | None, as_json: bool
) -> None:
    """Solve One-Card Stud from its deals."""
    game = stud.Stud(
        read_number(ante, "The ante"),
        read_number(bet, "The bet"),
        read_number(aces, "The share of aces"),
    )
    matrix = game.matrix()
    value = stud.game_value(matrix)
    settled = [[action.name.lower() for action in cell] for cell in stud.equilibria(matrix)]
    match = stud.Match(game, Random(seed))
    if rounds:
        match.play(rounds, player_bets=1, computer_bets=1)
    actual, expected = match.actual[-1], match.expected[-1]
    if as_json:
        played = {"rounds": rounds, "actual": actual, "expected": expected} if rounds else {}
        print_json({"matrix": matrix, "equilibria": settled, "value": value, **played})
        return
    print_text("Player 1's profit on each deal, by what the two players do:")
    choices = ["/".join(action.name.title() for action in cell) for cell in stud.ALL_ACTIONS]
    deals = [
        (
            " v ".join(card.name.title() for card in cards),
            fraction_text(chance),
            *(decimal_text(game.payoff(cards, cell), signed=True) for cell in stud.ALL_ACTIONS),
        )
        for cards, chance in game.deals().items()
    ]
    print_table(("Deal", "Chance", *choices), deals, "lrrrrr")
    print_text("\nPlayer 1's expected profit:")
    rows = [
        (f"1 {row.name.lower()}s", *(decimal_text(cell, signed=True) for cell in matrix[row]))
        for row in stud.StudAction
    ]
    print_table(("", "2 bets", "2 folds"), rows, "lrr")
    print_text(f"\n{stud.solution_text(matrix)}")
    if rounds:
        print_text(
            f"After {rounds:,} rounds: {decimal_text(actual, signed=True)}, "
            f"against an expected {decimal_text(expected, signed=True)}."
        )
