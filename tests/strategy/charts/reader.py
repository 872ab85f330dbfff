"""A player with the printed chart: it reads only the text, and shares no code with the rules.

Ranks here are 2 to 14. A phrase that it cannot read in full is an error.
"""

import re
from collections import Counter
from itertools import combinations

NUMBERS = {"no": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
FACES = {"J": 11, "Q": 12, "K": 13, "A": 14, "jack": 11, "queen": 12, "king": 13, "ace": 14}
RUNS = [{14, 2, 3, 4, 5}, *({*range(low, low + 5)} for low in range(2, 11))]
R = r"(?:10|[2-9]|jack|queen|king|ace|[JQKA])s?"
SET = rf"{R}(?:(?: to |, | or ){R})*(?![\w-]| to)"
N = "(?:no|one|two|three|four|five)"
COUNT = rf"(?:{N} or more|at most {N}|exactly {N}|no|a)"
WILD = rf"the (?:{N} )?(?:deuces?|jokers?|wild \w+)"
LIST = rf"(?:[\dJQKAW-]+ with a card from {SET}|[\dJQKAW-]{{3,}}(?:(?:, | or )[\dJQKAW-]{{3,}})*)"
ROYAL = r", (?:all |both )?in position(?: either way)?| in (?:club|diamond|heart|spade)s"


def rank(word):
    word = word.removesuffix("s")
    return FACES.get(word) or int(word)


def rank_set(text):
    ranks = set()
    for item in re.split(", | or ", text):
        ends = [rank(end) for end in item.split(" to ")]
        ranks |= {*range(ends[0], ends[-1] + 1)}
    return ranks


def counts(text, number):
    wanted = next(NUMBERS[word] for word in text.split() if word in NUMBERS)
    if text.startswith("at most"):
        return number <= wanted
    return number >= wanted if text == "a" or text.endswith("more") else number == wanted


class Choice:
    """One way to hold a deal."""

    def __init__(self, deal, places, deck, lowest_high):
        def naturals(cards):
            return [(card // 4 + 2, card % 4) for card in cards if not deck.is_wild(card)]

        held = [deal[place] for place in places]
        self.mask, self.size = sum(1 << place for place in places), len(places)
        self.thrown_wilds = [c for c in deal if deck.is_wild(c) and c not in held]
        self.wilds = [card for card in deal if deck.is_wild(card)]
        self.thrown = naturals(card for card in deal if card not in held)
        self.ranks = sorted((r for r, _ in naturals(held)), reverse=True)
        self.placed = [(place, deal[place] // 4 + 2) for place in places]
        self.suits = {suit for _, suit in naturals(held)}
        self.groups = Counter(self.ranks).most_common()
        self.distinct = len(self.groups) == len(self.ranks) > 1
        self.suited = len(self.suits) == 1
        self.runs = [run for run in RUNS if run >= set(self.ranks)]
        self.highs = sum(r >= lowest_high for r in self.ranks)
        low_ace = self.runs == RUNS[:1] and 14 in self.ranks
        ladder = [1 if low_ace and r == 14 else r for r in self.ranks] or [0]
        self.gaps = max(ladder) - min(ladder) + 1 - len(ladder)

    def aims_at(self, goal):
        suited, runs = self.suited, bool(self.runs)
        goals = {"straight": runs, "flush": suited, "straight flush": suited and runs}
        return self.distinct and goals.get(goal, suited and self.ranks[-1] >= 10)

    def can_make(self, royal):
        suit = min(self.suits)
        if (
            not self.suited
            or self.ranks[-1] < 10
            or any(r > 9 and s == suit for r, s in self.thrown)
        ):
            return False
        if "position" not in royal:
            return royal == f" in {('clubs', 'diamonds', 'hearts', 'spades')[suit]}"
        forward = all(r == 10 + place for place, r in self.placed)
        return forward or ("either" in royal and all(r == 14 - place for place, r in self.placed))

    def adds_up(self, size, others, ranks=None):
        """Whether it is `size` of a rank, with so many other cards that do or can add up to it."""
        for main, count in self.groups:
            rest = [1 if r == 14 else r for r in self.ranks if r != main]
            if (count, len(rest)) == (size, others) and main <= 10:
                fits = sum(rest) == main if others == 2 else rest[0] < main
                if fits and (ranks is None or main in rank_set(ranks)):
                    return True
        return False

    def is_listed(self, text):
        shared, _, choice = text.replace("W-", "").partition(" with a card from ")
        if choice:
            return set(self.ranks) in [{*map(rank, shared.split("-")), r} for r in rank_set(choice)]
        items = (item.replace("W-", "").split("-") for item in re.split(", | or ", text))
        return set(self.ranks) in [set(map(rank, item)) for item in items]

    def is_group(self, size, ranks=None, kickers=0):
        shape = [count for _, count in self.groups]
        return (
            self.size == size + kickers
            and len(shape) == 1 + kickers
            and shape[0] > 1
            and shape[1:] == [1] * kickers
            and (ranks is None or self.groups[0][0] in rank_set(ranks))
        )

    def is_plain(self, suits):
        return self.distinct and self.suited == (suits == "suited")

    def penalties(self, kind):
        """The ranks of the discards of this kind."""
        top = self.ranks[0]
        if match := re.fullmatch(rf"within ({N}) ranks of it", kind):
            return {r for r, _ in self.thrown if 0 < abs(r - top) <= NUMBERS[match[1]]}

        def fits(r):
            return r not in self.ranks and any(r in run for run in self.runs)

        test = {
            "of that suit": lambda r, suit: {suit} == self.suits,
            "straight penalty": lambda r, suit: fits(r),
            "straight flush penalty": lambda r, suit: fits(r) and {suit} == self.suits,
            "of a rank you hold": lambda r, suit: r in self.ranks,
            "next to it in rank": lambda r, suit: abs(r - top) == 1,
            "higher": lambda r, suit: r > top,
            "lower": lambda r, suit: r < top,
        }[kind]
        return {r for r, suit in self.thrown if test(r, suit)}

    def discards(self, text):
        ranks = [r for r, _ in self.thrown]
        if match := re.fullmatch(rf"(an?|no) ({R})", text):
            return (rank(match[2]) in ranks) == (match[1] != "no")
        if match := re.fullmatch(rf"(a card|nothing) (above|below) an? ({R})", text):
            sign = 1 if match[2] == "above" else -1
            return any((r - rank(match[3])) * sign > 0 for r in ranks) == (match[1] == "a card")
        amount, before, after = re.fullmatch(rf"({COUNT}) (.*?) ?cards? ?(.*)", text).groups()
        return counts(amount, len(self.penalties(before or after)))


def group(name, ranks):
    """The size of "pair" or "three of a kind", and its ranks."""
    return NUMBERS.get(name.split()[0], 2), ranks


SUBJECTS = {
    rf"discard everything|hold all five|{WILD} alone": lambda c: not c.ranks,
    r"any one card": lambda c: len(c.ranks) == 1,
    r"one high card": lambda c: len(c.ranks) == c.highs == 1,
    rf"one (?:card: )?({SET})": lambda c, ranks: (
        len(c.ranks) == 1 and c.ranks[0] in rank_set(ranks)
    ),
    r"(?:royal flush or )?((?:wild )?royal flush|straight flush|flush|straight)": (
        lambda c, goal: c.size == 5 and c.aims_at(goal)
    ),
    rf"quick quads(?: \(({SET})\))?": lambda c, ranks: c.adds_up(3, 2, ranks),
    rf"(pair|three)(?: of a kind)?(?:(?: of|) \(?({SET})\)?)?"
    rf" with (a card that can|two cards that) add up(?: \(({R})\))?": (
        lambda c, name, ranks, others, card: (
            c.adds_up(group(name, ranks)[0], 1 if "can" in others else 2, ranks)
            and (not card or c.groups[1][0] == rank(card))
        )
    ),
    r"full house": lambda c: c.size == 5 and len(c.groups) == 2 and c.groups[0][1] <= 3,
    r"two pair": lambda c: c.size == 4 and [n for _, n in c.groups] == [2, 2],
    r"4 to an (in|out)side straight": (
        lambda c, side: c.size == 4 and c.distinct and len(c.runs) == (1 if side == "in" else 2)
    ),
    rf"(\d) to a (royal|straight flush|flush|straight)(?:: ({LIST}))?": (
        lambda c, size, goal, listed: (
            c.size == int(size) and c.aims_at(goal) and (not listed or c.is_listed(listed))
        )
    ),
    rf"(suited|unsuited) ({LIST})": lambda c, suits, items: (
        c.is_plain(suits) and c.is_listed(items)
    ),
    rf"({N}) (suited|unsuited) (high )?cards": (
        lambda c, size, suits, high: (
            c.is_plain(suits)
            and len(c.ranks) == NUMBERS[size]
            and (not high or c.highs == len(c.ranks))
        )
    ),
    rf"(?:any |high )?(pair|{N} of a kind|{N}(?= {R}))(?:(?:,| of|) \(?({SET})\)?)?"
    rf"( with any kicker| with a kicker of ({SET}))?": (
        lambda c, name, ranks, kicker, kickers: (
            c.is_group(*group(name, ranks), bool(kicker))
            and (not kickers or c.groups[1][0] in rank_set(kickers))
        )
    ),
}
LIMITS = {
    rf"({COUNT}) gaps?": lambda c, amount: counts(amount, c.gaps),
    r"at most one more gap than high cards": lambda c: c.gaps <= c.highs + 1,
    rf"({COUNT}) high cards?": lambda c, amount: counts(amount, c.highs),
    rf"fitting ({COUNT}) straights?": lambda c, amount: counts(amount, len(c.runs)),
    rf"fitting ({N}) straights": lambda c, amount: counts(amount, len(c.runs)),
    r"not half its rank": lambda c: c.groups[0][0] != 2 * (c.groups[1][0] % 13 or 13),
    r"two adding up to the third": lambda c: (
        2 * max(pips := [1 if r == 14 else r for r in c.ranks]) == sum(pips) and max(pips) <= 10
    ),
    r"all high cards": lambda c: c.highs == len(c.ranks),
    r"more high cards than gaps": lambda c: c.highs > c.gaps,
    r"at least as many high cards as gaps": lambda c: c.highs >= c.gaps,
    rf"({SET}) high": lambda c, ranks: c.ranks[0] in rank_set(ranks),
    rf"with an? ({R})(?: and an? ({R}))?": (
        lambda c, *ranks: all(rank(r) in c.ranks for r in ranks if r)
    ),
    rf"no ({R})": lambda c, word: rank(word) not in c.ranks,
    r"(no|a) joker dealt": lambda c, word: any(card >= 52 for card in c.wilds) == (word != "no"),
    rf"nothing below an? ({R})": lambda c, word: c.ranks[-1] >= rank(word),
    rf"nothing above an? ({R})": lambda c, word: c.ranks[0] <= rank(word),
    rf"all from ({R}) to ({R})": lambda c, a, b: rank(a) <= c.ranks[-1] and c.ranks[0] <= rank(b),
    r"throwing the [a-z ]+ away|only when there is a joker to throw away": lambda c: True,
    r"unless you discard (.+) and (.+)": lambda c, a, b: not (c.discards(a) and c.discards(b)),
    r"if you discard (.+), or if you discard (.+)": lambda c, a, b: c.discards(a) or c.discards(b),
    r"if you discard ([^,]+)": lambda c, text: all(map(c.discards, text.split(" and "))),
}


class Phrase:
    def __init__(self, text):
        text = text[0].lower() + text[1:]
        self.lowest, self.says_which = "(take the lowest)" in text, "(take the" in text
        self.throws_all = "throwing the" in text
        self.throws_jokers = "a joker to throw" in text
        rest = re.sub(rf"^{WILD} and | \(take the \w+\)", "", text)
        self.tests, words = [], SUBJECTS
        if royal := re.search(ROYAL, rest):
            rest = rest.replace(royal[0], "")
            self.tests.append((lambda c: bool(c.ranks) and c.can_make(royal[0]), ()))
        while rest:
            matches = ((re.match(rf"(?:{p})(?:, |$)", rest), test) for p, test in words.items())
            known = [(match, test) for match, test in matches if match]
            assert known, f"A player cannot read {rest!r} in {text!r}"
            match, test = max(known, key=lambda found: found[0].end())
            self.tests.append((test, match.groups()))
            rest, words = rest[match.end() :], LIMITS

    def choices(self, choices):
        """The holds that match, the one to take first."""
        wilds = choices[0].wilds
        thrown = [c for c in wilds if self.throws_all or (self.throws_jokers and c >= 52)]
        if self.throws_jokers and len(thrown) in (0, len(wilds)):
            return []
        found = [
            choice
            for choice in choices
            if choice.thrown_wilds == thrown and all(t(choice, *args) for t, args in self.tests)
        ]
        sign = 1 if self.lowest else -1
        return sorted(found, key=lambda c: ([sign * r for r, _ in c.groups], not c.suited))


class Reader:
    """`lines` are (section title, text); `high_cards` is the glossary's entry, if it has one."""

    def __init__(self, lines, deck, high_cards=""):
        self.deck, self.lines = deck, []
        named = re.search(SET, high_cards.partition(": ")[2])
        self.lowest_high = min(rank_set(named[0])) if named else 15
        for title, text in lines:
            competing = " (if two match, take the first named)"
            phrases = [Phrase(part) for part in text.replace(competing, "").split("; or ")]
            wilds = NUMBERS[title.split()[0].lower()] if title else 0
            self.lines.append((wilds, phrases, competing in text))

    def play(self, deal):
        """The number of the first line that matches, and the masks that it allows."""
        choices = [
            Choice(deal, places, self.deck, self.lowest_high)
            for size in range(6)
            for places in combinations(range(5), size)
        ]
        for number, (wilds, phrases, ordered) in enumerate(self.lines, start=1):
            if wilds != len(choices[0].wilds):
                continue
            found = [(phrase, held) for phrase in phrases if (held := phrase.choices(choices))]
            if not found:
                continue
            takes = [{c.mask for c in held if c.groups == held[0].groups} for _, held in found]
            phrase, held = found[0]
            assert phrase.says_which or len(takes[0]) == len(held), "It must say which to take"
            assert ordered or set.intersection(*takes), "Two phrases of one line compete"
            return number, takes[0]
        raise AssertionError("No line matches")
