"""Why one hold beats another, in a sentence that a beginner can use again."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from trainer import figures
from trainer.rules.cards import HAND_SIZE, Hold, held_cards
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.lines import Group, Line, Royal, ranks_text
from trainer.strategy.hold_kind import NUMBERS, HoldForm, HoldKind
from trainer.strategy.holds import name_hold
from trainer.strategy.teaching.rule import adds_only_kickers

if TYPE_CHECKING:
    from trainer.solver.hand import Solution

#: Hands whose names take "a".
_COUNTED = (
    Category.ROYAL_FLUSH,
    Category.WILD_ROYAL_FLUSH,
    Category.STRAIGHT_FLUSH,
    Category.FULL_HOUSE,
    Category.FLUSH,
    Category.STRAIGHT,
)
#: The hand that each kind of draw is named for.
_GOALS = {
    HoldForm.ROYAL_DRAW: (Category.ROYAL_FLUSH, Category.WILD_ROYAL_FLUSH),
    HoldForm.STRAIGHT_FLUSH_DRAW: (Category.STRAIGHT_FLUSH,),
    HoldForm.FLUSH_DRAW: (Category.FLUSH,),
    HoldForm.STRAIGHT_DRAW: (Category.STRAIGHT,),
    HoldForm.OUTSIDE_STRAIGHT_DRAW: (Category.STRAIGHT,),
    HoldForm.INSIDE_STRAIGHT_DRAW: (Category.STRAIGHT,),
}
#: A difference in how often two holds win is worth a mention from this factor.
_CLEARLY = Fraction(11, 10)


class _Ending(NamedTuple):
    """A line of the paytable, with the chance that each hold ends on it."""

    line: Line
    pay: Fraction
    best: Fraction
    other: Fraction


class _Prize(NamedTuple):
    """A hand as a player names it. "Four of a kind" takes in a line for four aces."""

    line: Line
    endings: Sequence[_Ending]

    @property
    def best(self) -> Fraction:
        return sum((ending.best for ending in self.endings), Fraction())

    @property
    def other(self) -> Fraction:
        return sum((ending.other for ending in self.endings), Fraction())

    def edge(self, above: Fraction) -> Fraction:
        """What it gains the best hold, counting only the part of each pay above this one."""
        return sum(((e.pay - above) * (e.best - e.other) for e in self.endings), Fraction())


def reason_for(solution: "Solution", best: Hold, other: Hold, theirs: str = "yours") -> str:
    """`best` must be worth more than `other`, which the sentence calls `theirs`."""
    deal, game = solution.deal, solution.game
    kind, other_kind = (name_hold(deal, hold, game).kind for hold in (best, other))
    endings = _endings(solution, best, other)
    lead = solution[best].ev - solution[other].ev
    lead_now = solution[best].win_now - solution[other].win_now
    if lead_now > 0 and adds_only_kickers(kind, other_kind):
        return _fewer_draws(best, other)
    if lead_now < lead / 2:
        return _later(solution, endings, lead_now, theirs)
    words = _compared(endings, other_kind, theirs)
    if any(map(game.deck.is_wild, held_cards(deal, best & ~other))):
        return f"A wild card stands for any card. {words}"
    return words


def _endings(solution: "Solution", best: Hold, other: Hold) -> list[_Ending]:
    """The lines that pay, and that either hold can end on."""
    game, ours, theirs = solution.game, solution[best], solution[other]
    counts = zip(game.lines, ours.outcomes.values(), theirs.outcomes.values(), strict=False)
    return [
        _Ending(line, pay, Fraction(one, ours.draws), Fraction(another, theirs.draws))
        for number, (line, one, another) in enumerate(counts)
        if (one or another) and (pay := game.pay(number, solution.coins))
    ]


def _wins(endings: Sequence[_Ending], least_pay: Fraction | int = 0) -> tuple[Fraction, Fraction]:
    """How often each hold wins at least this much."""
    enough = [ending for ending in endings if ending.pay >= least_pay]
    return sum((e.best for e in enough), Fraction()), sum((e.other for e in enough), Fraction())


def _later(
    solution: "Solution", endings: Sequence[_Ending], lead_now: Fraction, theirs: str
) -> str:
    """Most of the best hold's lead is in what it carries into later hands."""
    display, lines = solution.spot.feature.display(solution.spot), solution.game.lines
    if display.levels:
        ours, rival = _both(*_wins(endings))
        return f"Any win takes you up a level. The best hold wins {ours}; {theirs} {rival}."
    lead = f"{theirs.capitalize()} wins more now, but the" if lead_now < 0 else "The"
    awards = dict(zip(lines, display.awards, strict=False))
    earning = [ending for ending in endings if awards.get(ending.line, 1) > 1]
    prizes = [prize for prize in _prizes(earning) if prize.best > prize.other]
    if not prizes:
        return f"{lead} best hold is worth more in the hands to come."
    prize = max(prizes, key=lambda p: (awards[p.line] - 1) * (p.best - p.other))
    award = min(awards[ending.line] for ending in prize.endings if ending.best)
    ours, rival = _both(prize.best, prize.other)
    noun = _noun(prize.line)
    earns = f"{noun[0].upper()}{noun[1:]} earns {award}× for the next deal."
    return f"{lead} best hold makes {noun} {ours}; {theirs} {rival}. {earns}"


def _fewer_draws(best: Hold, other: Hold) -> str:
    draws, extra = HAND_SIZE - best.bit_count(), (other & ~best).bit_count()
    cards = "An extra card takes" if extra == 1 else f"{NUMBERS[extra].title()} extra cards take"
    if extra < draws:
        return f"{cards} away {NUMBERS[extra]} of your {NUMBERS[draws]} draws."
    return f"{cards} away {('your only draw', 'both your draws', 'all your draws')[draws - 1]}."


def _compared(endings: Sequence[_Ending], other_kind: HoldKind, theirs: str) -> str:
    wins, other_wins = _wins(endings)
    # The least that each hold can pay.
    sure = min(e.pay for e in endings if e.best) if wins == 1 else Fraction()
    other_sure = min(e.pay for e in endings if e.other) if other_wins == 1 else Fraction()
    if sure > other_sure:
        return _sure_win(endings, sure, other_sure, other_kind, theirs)
    larger = [ending for ending in endings if ending.pay > other_sure]
    prizes = [prize for prize in _prizes(larger) if prize.best > prize.other]
    if not prizes:
        return "The best hold wins more on average."
    prize = max(prizes, key=lambda prize: prize.edge(other_sure))
    ours, rival = _both(prize.best, prize.other)
    if other_sure > sure:
        pays = {ending.pay / other_sure for ending in prize.endings if ending.best}
        return (
            f"{theirs.capitalize()} {'pays more for sure' if sure else 'is a sure win'}, but the "
            f"best hold makes {_noun(prize.line)} {ours}, which pays {_times(pays)}."
        )
    lead = "The"
    if other_wins > wins * _CLEARLY:
        lead = f"{theirs.capitalize()} wins more often, but the"
    elif wins > other_wins * _CLEARLY and prize.line.kind is Group.PAIR_OR_BETTER:
        ours, rival = _both(wins, other_wins)
        return f"The best hold wins {ours}; {theirs} {rival}."
    return f"{lead} best hold makes {_noun(prize.line)} {ours}; {theirs} {rival}."


def _sure_win(
    endings: Sequence[_Ending],
    sure: Fraction,
    other_sure: Fraction,
    other_kind: HoldKind,
    theirs: str,
) -> str:
    """The best hold cannot pay less than `sure`, and the other can."""
    goals = _GOALS.get(other_kind.form, ())
    hopes = [p for p in _prizes(endings) if p.line.kind in goals and p.other]
    # Of lines that pay alike, the last listed is the weakest hand.
    least = [ending for ending in endings if ending.best and ending.pay == sure][-1]
    is_least_win = least.line.kind is Group.PAIR_OR_BETTER and not other_sure
    made = _noun(least.line) + ("" if least.best == 1 else " or better")
    lead = "The best hold is " + ("a sure win" if is_least_win else f"sure of {made}")
    # A player who breaks up a small win for a draw is hoping for that draw's hand.
    if hopes and not other_sure:
        hope = max(hopes, key=lambda prize: prize.other)
        if all(ending.pay > sure for ending in hope.endings):
            return f"{lead}; {theirs} makes {_noun(hope.line)} only {_often(hope.other)}."
    if not (as_well := _wins(endings, sure)[1]):
        return f"{lead}; {theirs} {'cannot win' if is_least_win else 'never pays as much'}."
    return f"{lead}; {theirs} {'wins' if is_least_win else 'does as well'} only {_often(as_well)}."


def _prizes(endings: Sequence[_Ending]) -> list[_Prize]:
    return [
        _Prize(each.line, [part for part in endings if _takes_in(each.line, part.line)])
        for each in endings
    ]


def _takes_in(line: Line, part: Line) -> bool:
    """Whether a player would call every hand paid on `part` by the name of `line`."""
    if line.kind is part.kind:
        return not (part.ranks & ~line.ranks or part.kickers & ~line.kickers)
    if isinstance(part.kind, Royal):
        is_in_order = (line.kind, part.kind) == (Royal.REVERSIBLE, Royal.SEQUENTIAL)
        return is_in_order or line.kind is Category.ROYAL_FLUSH
    families = (Category.FOUR_OF_A_KIND, Group.FOUR), (Category.FIVE_OF_A_KIND, Group.FIVE)
    return (line.kind, part.kind) in families


def _noun(line: Line) -> str:
    if line.kind is Group.PAIR_OR_BETTER:
        return "a pair that pays"
    if line.kind in (Group.FOUR, Group.FIVE) and line.ranks.bit_count() > 1:
        kicker = "" if line.kickers == ALL_RANKS else f" with {ranks_text(line.kickers)}"
        return f"{line.kind.value} of a kind ({ranks_text(line.ranks)}{kicker})"
    return f"a {line.name}" if line.kind in _COUNTED or isinstance(line.kind, Royal) else line.name


def _times(factors: set[Fraction]) -> str:
    """How many times more a prize pays. A figure that is cut short is said to be."""
    least = min(factors)
    shown = Fraction(int(least)) if least >= 2 else Fraction(int(10 * least), 10)
    if shown == 1:
        return "a little more" if len(factors) == 1 else "more"
    bound = "" if factors == {shown} else "at least " if shown == least else "over "
    return f"{bound}{'twice' if shown == 2 else f'{float(shown):,g} times'} as much"


def _both(greater: Fraction, less: Fraction) -> tuple[str, str]:
    """Two chances, the second to follow its subject: "1 time in 5", "only 1 time in 9"."""
    if not less:
        return _often(greater), "never does"
    is_close = _often(greater) == _often(less)
    return _often(greater), "a little less often" if is_close else f"only {_often(less)}"


def _often(chance: Fraction) -> str:
    if chance == 1:
        return "every time"
    if chance > Fraction(1, 2):
        return f"{figures.percent(min(chance, Fraction(99, 100)), 0)} of the time"
    odds = float(1 / chance)
    return f"1 time in {odds:,.{1 if odds < 10 else 0}f}".removesuffix(".0")
