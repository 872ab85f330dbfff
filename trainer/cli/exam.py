import random
import sys

import click

from trainer import figures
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
from trainer.practice.clock import Clock
from trainer.practice.exam.exam import Exam
from trainer.practice.exam.result import MAX_HANDS, ExamResult, ExamState
from trainer.practice.statistics import ENOUGH_HANDS, READY_LOSS
from trainer.rules.cards import Card, Deck, Hand, Hold, card_text, hand_text, held_cards
from trainer.rules.notation import parse_cards
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot


@click.command("exam")
@game_option
@coins_option
@multi_option
@click.option(
    "--hands", type=click.IntRange(1, MAX_HANDS), default=MAX_HANDS, help="How many to deal [150]."
)
@click.option("--seed", type=int, help="Deal the same cards for the same answers.")
@click.option(
    "--ready",
    "ready_points",
    type=click.FloatRange(0, 100),
    default=100 * READY_LOSS,
    metavar="POINTS",
    help="The most return that a player who is ready gives up [0.2].",
)
@json_option
def command(
    game: Paytable,
    coins: int | None,
    multi: int | None,
    hands: int,
    seed: int | None,
    ready_points: float,
    as_json: bool,
) -> None:
    """Measure what your strategy costs.

    Prints a hand on a line and reads the cards that you hold on a line, empty for none. Where a
    level or multipliers change the play, they follow the hand after a #. It gives nothing away
    until the end.
    """
    spot = Spot.of(game, bet_of(game, coins), multi)
    exam = Exam(spot, ExamState(random.getrandbits(48) if seed is None else seed, hands))
    if sys.stdin.isatty():
        click.echo("After each hand, type the cards that you hold, or nothing for none.", err=True)
    while not exam.is_over:
        question = exam.question()
        state = spot.feature.describe(question.spot) * bool(spot.feature.stage(spot))
        print_text(hand_text(question.deal) + (f"  # {state}" if state else ""))
        exam.answer(_ask(question.deal, spot.deck, f"Hand {exam.answered + 1} of {hands}"))
    result = exam.result(Clock().now())
    (_print_json if as_json else _print_words)(result, result.is_ready(ready_points / 100))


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


def _print_json(result: ExamResult, is_ready: bool) -> None:
    leaks = [
        {
            "text": fault.choice.title,
            "loss": fault.loss,
            "misses": fault.misses,
            "hand": [card_text(card) for card in fault.deal],
            "chosen": fault.chosen,
            "best": fault.best,
        }
        for fault in result.leaks
    ]
    shares = {"loss": result.loss, "low": result.low, "high": result.high}
    print_json(shares | {"ready": is_ready, "leaks": leaks, "hands": result.hands})


def _print_words(result: ExamResult, is_ready: bool) -> None:
    print_text(f"\n{result.sentence}\n{'Ready for the casino.' if is_ready else 'Not ready yet.'}")
    if result.hands < ENOUGH_HANDS:
        print_text(f"That is only a rough guess: it takes {ENOUGH_HANDS} hands or more to judge.")
    if result.leaks:
        print_text("\nYour costliest habits:")
    for fault in result.leaks:
        best = hand_text(held_cards(fault.deal, fault.best)) or "nothing"
        print_text(
            f"  {figures.percent(fault.loss)}  {fault.choice.title}. "
            f"In {hand_text(fault.deal)}, hold {best}."
        )
    print_text("\nRare slips show only in play: no short exam can see them.")
