"""A slow, obvious solver. It shares no code with the trainer: wild cards are really substituted,
every line is checked from its name, and every draw is dealt out."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement

ORDER = "23456789TJQKA"
WORDS = "deuces threes fours fives sixes sevens eights nines tens jacks queens kings aces".split()  # noqa: SIM905
RUNS = [set(("A" + ORDER)[low : low + 5]) for low in range(10)]


def rank_set(text):
    ranks = set()
    for item in text.replace("10", "T").split(","):
        if item in WORDS:
            ranks.add(ORDER[WORDS.index(item)])
        else:
            order = "A" + ORDER if item.startswith("A-") else ORDER
            ranks |= set(order[order.index(item[0]) : order.index(item[-1]) + 1])
    return ranks


def plain_lines(ranks, suited):
    """The named hands that five plain ranks contain."""
    most, second = [*sorted(Counter(ranks).values(), reverse=True), 0][:2]
    straight = set(ranks) in RUNS
    contains = {
        "wild royal flush": suited and set(ranks) == set("TJQKA"),
        "five of a kind": most == 5,
        "straight flush": straight and suited,
        "four of a kind": most >= 4,
        "full house": (most, second) == (3, 2),
        "flush": suited,
        "straight": straight,
        "three of a kind": most >= 3,
        "two pair": second >= 2,
    }
    return {name for name, met in contains.items() if met}


@cache
def readings(naturals, suited):
    """Each way to fill the hand up with wild cards, and the named hands that it then contains."""
    fillings = combinations_with_replacement(ORDER, 5 - len(naturals))
    return [
        (Counter(ranks), plain_lines(ranks, suited)) for ranks in (naturals + f for f in fillings)
    ]


@cache
def meets(name, naturals, suited, jokers, wild):
    ways = readings(naturals, suited)
    if name == "five wilds":
        return not naturals
    if name == "royal flush":
        return len(naturals) == 5 and "wild royal flush" in ways[0][1]
    if name.endswith(" or better"):
        high = ORDER[WORDS.index(name.split()[0]) :]
        return any(named or any(counts[rank] >= 2 for rank in high) for counts, named in ways)
    group = re.fullmatch(r"(four|five) (?!of a kind)(\S+)(?: with (\S+))?", name)
    if not group:
        return any(name in named for _, named in ways)
    kickers = rank_set(group[3]) if group[3] else set(ORDER)
    for rank in rank_set(group[2]):
        if group[1] == "five":
            met = any(counts[rank] == 5 for counts, _ in ways)
        elif rank == wild:
            met = 5 - len(naturals) - jokers == 4 and (jokers or naturals[0] in kickers)
        else:
            met = any(c[rank] >= 4 and set(c - Counter(rank * 4)) <= kickers for c, _ in ways)
        if met:
            return True
    return False


class ObviousGame:
    def __init__(self, pays, wild=None, jokers=0):
        """`pays` maps each line's name to what it pays per coin."""
        self.pays, self.wild = pays, wild
        self.deck = [rank + suit for rank in ORDER for suit in "cdhs"] + ["Jk"] * jokers
        self._line = cache(self._line)

    def line(self, hand):
        naturals = [card for card in hand if card != "Jk" and card[0] != self.wild]
        suited = len({card[1] for card in naturals}) <= 1
        return self._line(tuple(sorted(card[0] for card in naturals)), suited, hand.count("Jk"))

    def _line(self, *kind):
        met = [name for name in self.pays if meets(name, *kind, self.wild)]
        return max(met, key=self.pays.get, default="nothing")

    def outcomes(self, hand, mask):
        rest = list((Counter(self.deck) - Counter(hand)).elements())
        held = tuple(card for place, card in enumerate(hand) if mask >> place & 1)
        return Counter(self.line(held + drawn) for drawn in combinations(rest, 5 - len(held)))

    def ev(self, outcomes):
        paid = sum(self.pays.get(name, 0) * count for name, count in outcomes.items())
        return Fraction(paid) / outcomes.total()
