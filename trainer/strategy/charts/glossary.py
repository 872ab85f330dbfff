"""What a chart's words mean."""

import re

from trainer.strategy.charts.rules import Chart
from trainer.strategy.charts.wording import high_cards, line_text

#: For each term, what shows that a chart uses it, and its meaning.
_TERMS = {
    "Made hands": (
        "",
        "A hand counts as every hand that it contains: a royal is a straight flush, and a straight "
        "flush is a flush. Of a pair, two pair, or three or four of a kind, hold only those cards.",
    ),
    "Pat": (r"\bpat ", "Hold the four of a kind, and the fifth card too if that returns more."),
    "4 to a flush": (
        r"\d to an? ",
        "Four cards that one more could make into that hand; likewise 3 or 2, and other hands. "
        "A royal draw is also a straight flush draw, and that is also a flush draw.",
    ),
    "Suited": (r"suited", "All of one suit. Unsuited cards are not all of one suit."),
    "With a card from": (
        r"with a card from",
        "Hold that card too. After “suited”, it must be of the same suit.",
    ),
    "High card": (r"high (card|pair)", "A card whose pair pays: {high}."),
    "Outside straight": (
        r"side straight",
        "Four in a row that a card at either end completes. Every other straight draw, "
        "A-2-3-4 and J-Q-K-A included, is inside.",
    ),
    "Gap": (
        r"\bgaps?\b",
        "A rank missing between the lowest card and the highest: 5-6-9 has two, A-2-4 has one.",
    ),
    "Fitting": (
        r"fitting",
        "The number of straights that contain the cards: 5-6-7 fits three (3 to 7, 4 to 8 and "
        "5 to 9), 5-6-8 and 2-3-4 fit two, and A-2-3 fits one.",
    ),
    "Score": (
        r"score",
        "High cards less insides. Three cards have no insides if they fit three straights, one if "
        "they fit two, and two if they fit one: 5-6-7 scores 0, 2-3-4 scores −1, and 9-10-J +1.",
    ),
    "Ace low": (r"ace low", "An ace with cards from 2 to 5, which fit only A-2-3-4-5."),
    "Above, below": (
        r"above|below|all from|\w high\b(?! card| pair)|(high|low)e(st|r)|in rank|ranks of",
        "An ace is always the top rank here, even in A-2-3. “Queen high” means that the "
        "highest card is a queen.",
    ),
    "Take the highest": (
        r"take the highest",
        "If the phrase fits more than one way, take the hold with the higher top card, or if those "
        "are the same, with the higher next card. {ties}",
    ),
    "Take the lowest": (
        r"take the lowest",
        "If the phrase fits more than one way, take the hold with the lower top card, or if those "
        "are the same, with the lower next card. {ties}",
    ),
    "Take the better": (
        r"take the better",
        "If the line fits more than one hold, take the one that returns more in this game.",
    ),
    "Kicker": (r"kicker", "One more card, of another rank, held beside the matching cards."),
    "Add up": (
        r"add(ing)? up|quick quads",
        "Quick quads are three of a rank from 2 to 10 whose other two cards add up to that rank: "
        "8-8-8-5-3. An ace counts 1, and a face card never counts. Any lower card can add up.",
    ),
    "In position": (
        r"in position",
        "Each card held is in its place for 10-J-Q-K-A, read from the left; with “either way”, "
        "all may be in place for A-K-Q-J-10 instead. No royal card of that suit is discarded.",
    ),
    "In a suit": (
        r" in (club|diamond|heart|spade)s",
        "The cards held are of that suit, and no other royal card of it is discarded.",
    ),
    "If you discard": (
        r"you discard",
        "Look at the cards that this hold would throw away. They cannot be drawn again, so a "
        "useful one among them, a penalty card, makes the hold worth less.",
    ),
    "Straight penalty card": (
        r"penalty card",
        "A discard, of a rank you do not hold, that could be in a straight with all the cards "
        "held. If it is of their suit too, it is a straight flush penalty card. "
        "A discarded pair counts once.",
    ),
}
#: Terms that are explained only where a chart uses them.
_RARE = ("Add up", "In position", "In a suit", "Pat", "Score", "Ace low", "Take the better")
#: Terms that the shorthand has no use for.
WORDS_ONLY = ("4 to a flush", "Suited", "With a card from", "High card", "Kicker", "If you discard")
_READING = (
    "Read from the top, and hold what the first line that matches names. "
    "Of phrases that share a line, take whichever matches. "
    "A phrase describes the cards to hold, up to any “if” or “unless”."
)
_LOSS = (
    "The share of your bets that is given up against perfect play: 0.01% is a cent in every "
    "$100 bet. A line’s loss is over the deals that it plays."
)
_WILDS = (
    "Use the section for the number of wild cards dealt, and keep them all unless the line says "
    "otherwise. They count among the cards of a hand or a draw (W in a list), but ranks, gaps, "
    "high cards and discards speak only of natural cards."
)


def glossary(chart: Chart, *others: Chart, everything: bool = False) -> list[tuple[str, str]]:
    """The terms that these charts use, or with `everything` all that their game could need."""
    text = "\n".join(
        line_text(line, each) for each in (chart, *others) for line in each.lines
    ).lower()
    unneeded = [*_RARE, "High card"] if chart.high is None else _RARE
    bonus = "then those that can make a bonus royal, " if chart.royals else ""
    ties = f"Between the same ranks, take suited cards, {bonus}and then those of your shorter suit."
    terms = [("How to read it", _READING)]
    if chart.deck.wild_count:
        terms.append(("Wild cards", _WILDS))
    terms += [
        (term, meaning.format(high=high_cards(chart), ties=ties))
        for term, (sign, meaning) in _TERMS.items()
        if re.search(sign, text) or (everything and term not in unneeded)
    ]
    return [*terms, ("Loss", _LOSS)] if everything else terms
