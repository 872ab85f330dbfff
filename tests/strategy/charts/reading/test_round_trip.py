"""Whatever the trainer prints reads back. The whole library is in tests/benchmarks."""

import random
from dataclasses import replace

import numpy as np
import pytest

from tests.strategy.charts.reading.support import (
    JACKS,
    JOKER,
    KICKERS,
    case_text,
    cases,
    check_reads_back,
    printed,
    spot_of,
)
from tests.strategy.charts.support import custom
from trainer.paytables.library import library_game
from trainer.rules.cards import JACK
from trainer.rules.spot import Spot
from trainer.strategy.charts import vocabulary
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.codec import chart_from_data, chart_to_data
from trainer.strategy.charts.forms import DRAWS, QUICK, Form
from trainer.strategy.charts.holds_index import family_of, holds_index
from trainer.strategy.charts.pricing import report_on
from trainer.strategy.charts.reading import read_chart, read_line
from trainer.strategy.charts.rules import Chart, ChartLine, Limit, Pattern, Trait
from trainer.strategy.charts.sheet import changes_part
from trainer.strategy.charts.shorthand import short_line
from trainer.strategy.charts.wording import line_text
from trainer.strategy.holds import has_quick_quads, lowest_paying_pair

PAYS = {"royal flush": 800, "flush": 5, "three of a kind": 1}
GAMES = [
    *map(library_game, (KICKERS, JOKER, "deuces-and-joker-wild-12-9-6")),
    *map(library_game, ("quick-quads-jacks-or-better-9-6", "reversible-royal-bonus-poker-6-5")),
    custom(PAYS | {"sevens or better": 1}, wild="nines"),
]


def patterns_of(game, family, helds, rng, most):
    """A sample of what the search can say of a family of holds, with lists and discards."""
    _, form, size, kept, royal = family
    high, useful = lowest_paying_pair(game), np.ones(len(helds), np.bool_)
    phrases = vocabulary.phrases(family, helds, useful, game, high)
    items = [phrase.item for phrase in phrases if phrase.item]
    bare = Pattern(form, size, kept, royal=royal)
    found = [replace(bare, limits=phrase.limits) for phrase in phrases if not phrase.item]
    found = [found[0], *rng.sample(found, min(most, len(found)))]
    for count in (1, 2, 4, 6) if items else ():
        first = rng.randrange(len(items))
        listed = tuple(items[first : first + count])
        named = (Limit(Trait.WITHIN, sum(listed)),)
        found.append(replace(bare, only=listed) if form in DRAWS else replace(bare, limits=named))
    allowed = vocabulary.clauses_for(family)
    priced = enumerate(vocabulary.clauses_of(form is Form.SINGLE))
    clauses = [clause for bit, (clause, _) in priced if allowed >> bit & 1]
    for pattern in found:
        chosen = tuple(rng.sample(clauses, rng.randrange(3))) if clauses else ()
        either = len(chosen) > 1 and rng.random() < 0.5
        choice = {"lowest": rng.random() < 0.5, "two_ways": True} if size < 5 else {}
        yield replace(pattern, clauses=chosen, either=either, **(choice if helds[0].ranks else {}))


def check_every_phrase(game, most):
    index, rng = holds_index(game.deck, game.special_royals), random.Random(1)
    chart = Chart(game.deck, lowest_paying_pair(game), (), game.special_royals)

    def meaning(pattern, wilds):
        family = index.families.get(family_of(pattern, wilds), [])
        fitted = {number for number in family if pattern.fits(index.helds[number], chart.high)}
        return fitted, set(pattern.clauses), pattern.either, pattern.lowest

    for family, numbers in list(index.families.items()):
        wilds, form, *_ = family
        if form is Form.ANY_SUITS or (form in QUICK and not has_quick_quads(game)):
            continue  # The search never uses these.
        for pattern in patterns_of(game, family, [index.helds[n] for n in numbers], rng, most):
            line = ChartLine(wilds, (pattern,))
            for text in (line_text(line, chart), short_line(line, chart)):
                (read,) = read_line(text, wilds, chart, game).patterns
                assert read == pattern or meaning(read, wilds) == meaning(pattern, wilds), text


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id or "nines")
def test_the_phrases_of_the_search_read_back_in_words_and_in_shorthand(game):
    check_every_phrase(game, most=4)


def report_of_text(text, spot):
    reading = read_chart(text, spot)
    assert not reading.questions
    return report_on(reading.charts, spot)


@pytest.mark.parametrize("case", [x for x in cases() if "return" in x], ids=lambda x: x["game"])
def test_a_chart_that_was_read_prints_and_is_stored_with_the_same_play(case):
    spot = spot_of(case["game"])
    report = report_of_text(case_text(case["file"]), spot)
    check_reads_back(report)
    chart = report.current.chart
    assert chart_from_data(chart_to_data(chart), spot.game) == chart


def test_what_only_other_people_write_reads_back_too():
    text = """Full house (except three aces)
        Full house with three aces or kings
        Three aces with a low kicker
        4 to a straight, except 3-4-5-6, with a 9 or king
        3 to a straight flush, type 4
        3 to a straight flush, type 3 [no 8 or J]
        3 to a straight flush, not ace low, 0 or 2 gaps
        3 to a straight flush (high cards - gaps <= 0), ace low
        4 to a flush with 1-3 high cards [2 sp, no fp]
        Three high cards (keep the lowest two)
        Two cards, 9-K high"""
    check_reads_back(report_of_text(text, spot_of(KICKERS)))


def test_each_band_reads_back_with_the_notes_and_changes_around_it():
    spot = spot_of("ultimate-x-jacks-or-better-8-6")
    files = "jacks-in-words.txt", "jacks-in-shorthand.txt"
    plain, other = (read_chart(case_text(name), spot).charts.charts[0] for name in files)
    report = report_on(ChartSet((plain, other), (25,)), spot, plain)
    example = report.current.lines[0].example
    change = "Move “pair of aces” above “two pair”, " + "and much more " * 8
    assert report.bands[1].departures
    check_reads_back(report, changes=changes_part("Changes from Jacks", [(change, example)] * 2))


def test_a_printed_chart_keeps_its_own_high_cards_in_another_game():
    report = report_of_text(case_text("jacks-in-words.txt"), spot_of(JACKS))
    for text in printed(report).values():
        assert read_chart(text, spot_of("tens-or-better-6-5")).charts.charts[0].high == JACK


def test_the_trainers_own_four_of_a_kind_stays_four_cards_where_a_kicker_pays():
    spot = spot_of(KICKERS)
    chart = Chart(spot.deck, JACK, (ChartLine(0, (Pattern(Form.KIND, 4),)),))
    check_reads_back(report_on(ChartSet((chart,)), spot))


def test_a_game_whose_name_is_a_hold_does_not_add_a_line():
    spot = Spot.of(replace(library_game(JACKS), name="Three aces"))
    report = report_of_text(case_text("jacks-in-words.txt"), spot)
    assert (
        len(read_chart(printed(report)["words.txt"], spot_of(JACKS)).charts.charts[0].lines) == 16
    )
