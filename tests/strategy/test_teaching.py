import random
import re
from collections import Counter
from itertools import combinations

import pytest

from tests.support import cards, mask
from trainer.paytables.library import library_game
from trainer.rules.cards import held_cards
from trainer.rules.classify import classify
from trainer.rules.lines import parse_line
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.teaching.reason import reason_for
from trainer.strategy.teaching.rule import rule_for

JACKS, DDB, DEUCES = "jacks-or-better-9-6", "double-double-bonus-9-6", "deuces-wild-full-pay"
STRIKE = "multi-strike-jacks-or-better-9-6"


def taught(solution, chosen):
    best = solution.best[0].mask
    return f"{rule_for(solution.deal, best, chosen, solution.game)}. " + reason_for(
        solution, best, chosen
    )


LESSONS = [
    (JACKS, "Jh 5h Jd As Qs", "Jh Jd As", "Keep just the pair. An extra card takes away one of "
     "your three draws."),
    (JACKS, "7h 7c 7d As Qs", "7h 7c 7d As Qs", "Keep just the three 7s. Two extra cards take "
     "away both your draws."),
    (JACKS, "Th Jh Qh Kh Ks", "Kh Ks", "Keep 4 to a royal, not the pair of kings. Yours is a sure "
     "win, but the best hold makes a royal flush 1 time in 47, which pays 800 times as much."),
    (JACKS, "2h 5h 8h Jh 5c", "5h 5c", "Keep 4 to a flush, not the pair of 5s. Yours wins more "
     "often, but the best hold makes a flush 1 time in 5.2; yours never does."),
    # Here two pair pays no more than kings do, and kings are still not two pair.
    (DDB, "4h Ks Ac 3h Kh", "4h Ac", "Keep the pair of kings, not the unsuited A-4. The best "
     "hold is a sure win; yours wins only 1 time in 4.2."),
    (DDB, "Ah Td Ad Qc Th", "Ah Td Ad Th", "Break up the two pair, and keep the pair of aces. The "
     "best hold makes four aces 1 time in 360; yours never does."),
    (DEUCES, "2h 7c 7d 9s Kh", "7c 7d", "Keep the three of a kind, not just the pair of 7s. A "
     "wild card stands for any card. The best hold is sure of three of a kind or better;"),
    (STRIKE, "4h 4c 8d Jh Qs", "4h 4c", "Keep the unsuited Q-J, not the pair of 4s. Any win takes "
     "you up a level."),
    ("ultimate-x-double-double-bonus-9-6", "2c 9c Qc Qd Kc", "Qc Qd", "Keep 4 to a flush, not the "
     "pair of queens. Yours wins more now, but the best hold makes a flush 1 time in 5.2; yours "
     "never does. A flush earns 10× for the next deal."),
    ("quick-quads-bonus-poker-8-5", "5d 8d 5c Td Ts", "5d 8d 5c Td Ts", "Keep the pair of 10s with "
     "5-5, which add up, and throw away the 8♦."),
]  # fmt: skip


@pytest.mark.parametrize(("game", "hand", "held", "words"), LESSONS)
def test_a_mistake_is_given_its_rule_and_its_reason(game, hand, held, words):
    solution = Solution(cards(hand), Spot.of(library_game(game)))
    assert taught(solution, mask(hand, held)).startswith(words)


class Draws:
    """Every draw to a hold, dealt out one by one."""

    def __init__(self, game, deal, hold):
        kept, rest = held_cards(deal, hold), set(range(game.deck.size)) - set(deal)
        finals = (kept + drawn for drawn in combinations(rest, 5 - len(kept)))
        self.game, self.made = game, Counter(classify(final, game.deck) for final in finals)

    def pay(self, makes):
        return self.game.pay(self.game.outcome_of(makes, 5), 5)

    def chance(self, test):
        return sum(n for makes, n in self.made.items() if test(makes)) / self.made.total()

    def paying(self, least):
        return self.chance(lambda makes: self.pay(makes) >= least)

    @property
    def least(self):
        return min(map(self.pay, self.made))

    def making(self, noun):
        """A hand is made if it is paid as that, or as a special case of that, such as four aces."""
        name = re.sub(r"^a |of a kind \(|\)", "", noun)
        pairs = (line for line in self.game.lines if "better" in line.name)
        line = next(pairs) if name == "pair that pays" else parse_line(name)

        def is_made(makes):
            paid = self.game.outcome_names[self.game.outcome_of(makes, 5)]
            is_special = paid.split()[0] == line.name.split()[0] in ("four", "five")
            return paid == line.name or (is_special and line.is_met_by(makes))

        return self.chance(is_made)


OFTEN = r"(1 time in [\d,.]*\d|\d+% of the time|every time|never does|a little less often)"


def says(words, chance, greater=None):
    if words == "a little less often":
        return 0.9 * greater < chance < greater
    if words.startswith("1 time"):
        return float(words[10:].replace(",", "")) == pytest.approx(1 / chance, rel=0.05)
    if "%" in words:
        return int(words.partition("%")[0]) == pytest.approx(100 * chance, abs=1)
    return chance == (words == "every time")


def check(reason, best, other):
    """Each claim in the sentence, against the draws. Returns how many there were."""
    claims = []
    if found := re.search(
        rf"best hold (?:makes (.+?)|wins) {OFTEN}(?:; yours (?:only )?{OFTEN})?", reason
    ):
        ours, theirs = (
            side.making(found[1]) if found[1] else side.paying(1) for side in (best, other)
        )
        claims += [
            says(found[2], ours),
            ours > theirs,
            not found[3] or says(found[3], theirs, ours),
        ]
    if found := re.search(rf"yours makes (.+?) only {OFTEN}", reason):
        claims.append(says(found[2], other.making(found[1])))
    if found := re.search(rf"yours (?:wins|does as well) only {OFTEN}", reason):
        claims.append(says(found[1], other.paying(best.least)))
    if found := re.search(r"is sure of (.+?)( or better)?;", reason):
        claims.append(best.making(found[1]) > 0 if found[2] else best.making(found[1]) == 1)
    phrases = {
        "best hold is sure of": best.least > other.least,
        "best hold is a sure win": best.least > 0,
        "Yours is a sure win": other.least > 0 == best.least,
        "Yours pays more for sure": other.least > best.least,
        "Yours wins more often": other.paying(1) > best.paying(1),
        "cannot win": not other.paying(1),
        "never pays as much": not other.paying(best.least),
    }
    claims += [is_true for phrase, is_true in phrases.items() if phrase in reason]
    assert all(claims), reason
    return len(claims)


@pytest.mark.parametrize("name", [JACKS, DDB, DEUCES, "joker-poker-kings-or-better-20-7-5"])
def test_every_claim_in_a_reason_is_true_when_the_draws_are_dealt_out(name, mistakes=25):
    game, rng, claims = library_game(name), random.Random(4), 0
    while mistakes:
        deal = tuple(rng.sample(range(game.deck.size), 5))
        solution = Solution(deal, Spot(game, 5))
        best = solution.best[0]
        worse = [h.mask for h in solution.holds if h.ev < best.ev and h.mask.bit_count() > 2]
        if best.mask.bit_count() > 2:  # Smaller holds have too many draws to deal out.
            other = rng.choice(worse[:5])
            reason = reason_for(solution, best.mask, other)
            found = check(reason, Draws(game, deal, best.mask), Draws(game, deal, other))
            assert found or "extra card" in reason, reason
            mistakes, claims = mistakes - 1, claims + found
    assert claims > 25
