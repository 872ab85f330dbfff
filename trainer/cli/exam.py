"""`vptrainer exam`: the exam, through pipes or at a terminal. It reads and stores no hands."""

import random
import sys

import click

from trainer import figures
from trainer.app import level_words
from trainer.app.exam import exam_alone
from trainer.cli.options import (
    bet_of,
    coins_option,
    game_option,
    json_option,
    multi_option,
    print_json,
    print_text,
)
from trainer.errors import InputError, quoted
from trainer.files import home_dir
from trainer.practice.exam.result import MAX_HANDS
from trainer.practice.level.result import HANDS_FOR_A_LEVEL, Level, Readiness
from trainer.rules.cards import Card, Deck, Hand, Hold, card_text, hand_text, held_cards
from trainer.rules.notation import parse_cards
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.returns import cached_return
from trainer.storage.settings import settings_file


@click.command("exam")
@game_option
@coins_option
@multi_option
@click.option(
    "--hands",
    type=click.IntRange(1, 2 * MAX_HANDS),
    help=f"Deal just this many [up to {MAX_HANDS}, until the verdict is clear].",
)
@click.option("--seed", type=int, help="Deal the same cards for the same answers.")
@click.option(
    "--ready",
    "ready_points",
    type=click.FloatRange(0, 100),
    metavar="POINTS",
    help="The pass mark: the most that a ready player gives up, in percent [the window’s, 0.2].",
)
@json_option
def command(
    game: Paytable,
    coins: int | None,
    multi: int | None,
    hands: int | None,
    seed: int | None,
    ready_points: float | None,
    as_json: bool,
) -> None:
    """Measure what your strategy costs.

    Prints a hand on a line and reads the cards that you hold on a line, empty for none. Where a
    level or multipliers change the play, they follow the hand after a #. It gives nothing away
    until the end.
    """
    spot = Spot.of(game, bet_of(game, coins), multi)
    if ready_points is None:
        ready_points = settings_file(home_dir()).read().ready_points
    exam = exam_alone(spot, ready_points / 100, random.Random(seed), hands)
    length = str(hands or f"at most {MAX_HANDS}")
    if sys.stdin.isatty():
        click.echo("After each hand, type the cards that you hold, or nothing for none.", err=True)
        if not hands:
            click.echo(f"It takes {HANDS_FOR_A_LEVEL} to {MAX_HANDS} hands.", err=True)
    while question := exam.next():
        state = spot.feature.describe(question.spot) if spot.feature.stage(spot) else ""
        print_text(hand_text(question.deal) + (f"  # {state}" if state else ""))
        exam.answer(_ask(question.deal, spot.deck, f"Hand {exam.answered + 1} of {length}"))
    (_print_json if as_json else _print_words)(exam.level(), exam.answered)


def _ask(deal: Hand, deck: Deck, place: str) -> Hold:
    """A person may try again. A script's wrong answer stops the exam."""
    while True:
        if sys.stdin.isatty():
            click.echo(f"{place}. Hold: ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            raise InputError(f"{place}: the input ended before the exam did.")
        try:
            return _read_hold(line.strip(), deal, deck)
        except InputError as error:
            if not sys.stdin.isatty():
                raise InputError(f"{place}: {error}") from None
            click.echo(error, err=True)


def _read_hold(text: str, deal: Hand, deck: Deck) -> Hold:
    def face(card: Card) -> Card:
        """A wild card may be written with no suit."""
        return card & ~3 if deck.is_wild(card) else card

    free: list[Card | None] = list(map(face, deal))
    for card in parse_cards(text, deck):
        if face(card) not in free:
            raise InputError(f"{card_text(card)} is not in the hand {quoted(hand_text(deal))}.")
        free[free.index(face(card))] = None
    return sum(1 << place for place, card in enumerate(free) if card is None)


def _print_json(level: Level, hands: int) -> None:
    assert level.estimate
    habits = [
        {
            "text": habit.text,
            "loss": habit.loss,
            "misses": habit.misses,
            "chances": habit.chances,
            "hand": [card_text(card) for card in habit.examples[-1].deal],
            "chosen": habit.examples[-1].chosen,
            "best": habit.examples[-1].best,
        }
        for habit in level.habits
    ]
    print_json(
        level.estimate._asdict()
        | {
            "ready": level.readiness is Readiness.READY,
            "verdict": level.readiness,
            "parts": level.parts,
            "leaks": habits,
            "hands": hands,
        }
    )


def _print_words(level: Level, hands: int) -> None:
    assert level.estimate
    loss, best = level.estimate.loss, cached_return(level.spot)
    print_text(
        f"\nYou give up about {figures.percent(loss)} of your bets "
        f"({level_words.range_words(level.estimate)}), so your play returns about "
        f"{figures.percent(max(0, best - loss))}, where perfect is {figures.percent(best)}.\n"
        f"{level_words.readiness_words(level.readiness)}."
    )
    if hands < HANDS_FOR_A_LEVEL:
        print_text(
            f"That is only a rough guess: it takes {HANDS_FOR_A_LEVEL} hands or more to judge."
        )
    elif level.readiness is Readiness.NOT_SURE_YET:
        print_text(f"The range holds the pass mark. --hands can ask up to {2 * MAX_HANDS:,}.")
    print_text("\nWhere it goes:")
    for habit in level.habits:
        miss = habit.examples[-1]
        held = hand_text(held_cards(miss.deal, miss.best)) or "nothing"
        example = f"In {hand_text(miss.deal)}, hold {held}."
        print_text(f"  {figures.percent(habit.loss):>7}  {habit.text}. {example}")
    print_text(f"  {figures.percent(level.slip_loss):>7}  Slips: mistakes that have not repeated.")
