"""A scripted player at a real table, whose hands go into a history."""

import random

from tests.support import cards, mask
from trainer.practice.record import HandOrigin, Mode, Stake
from trainer.practice.table import Table
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution

FLUSH_DRAWS = ("5h 5c 9h Jh 2h", "7s 7d 3s Ks 9s", "4d 4c Qd 8d Td", "8c 8h 2c Ac 6c")


class Student:
    def __init__(self, history, clock, session="one", seed=0):
        self.clock = clock
        self.table = Table(
            random.Random(seed), clock, lambda record, _: history.save(record), lambda: session
        )

    def play(
        self, game, deal=None, habit=None, kind=HandOrigin.RANDOM, topic="", seconds=6, coins=5
    ):
        """Plays perfectly, but for the habit."""
        round_ = self.table.deal(Stake(game, coins), Mode.PRACTICE, deal, kind, topic)
        solution = Solution(round_.deal, Spot(game, coins))
        best = solution.best[0].mask
        habitual = habit(round_.deal, best) if habit else None
        self.table.answer(round_, solution)
        self.clock.advance(seconds)
        self.table.hold(best if habitual is None else habitual)
        self.table.draw()
        return round_

    def keep_the_pair(self, game, times=2, **options):
        """Hold a low pair over 4 to a flush."""
        return [
            self.play(game, cards(hand), lambda *_, h=hand: mask(h, h[:5]), **options)
            for hand in FLUSH_DRAWS[:times]
        ]

    def sit(self, plan, habit=None, seconds=6):
        """Play a whole run. Hands with a hint count for nothing, as in the window."""
        rounds = []
        while len(rounds) < plan.length and (q := plan.questions.next()):
            origin = HandOrigin.ENTERED if q.hint else q.origin or plan.origin
            rounds.append(
                self.play(q.spot.game, q.deal, habit, origin, q.topic, seconds, q.spot.coins)
            )
            plan.questions.answer(rounds[-1].chosen)
        return rounds


def questions_of(plan):
    """Every question of a run whose hands do not depend on the answers."""
    questions = []
    while question := plan.questions.next():
        questions.append(question)
        plan.questions.answer(0)
    return questions
