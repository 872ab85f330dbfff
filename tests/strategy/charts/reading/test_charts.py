"""Whole charts: their returns, their layouts, and what is asked, passed over or refused."""

import random
import re

import pytest

from tests.strategy.charts.reading.support import DEUCES, JACKS, JOKER, case_text, cases, spot_of
from tests.support import cards, mask
from trainer.errors import InputError
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.reading import (
    LEAVE_OUT,
    MAX_BYTES,
    chart_text,
    checked,
    read_chart,
    read_strictly,
)

LINES = [
    "Full house or better",
    "4 to a royal",
    "Straight, flush or trips",
    "2 pair",
    "Pair of 10s",
]
LINES += ["4 to a flush", "QJs", "Nothing"]
PAYTABLE = """Royal Flush 800
Straight Flush 50
Four of a Kind 25
Full House 9
Flush 6
Straight 4
Three of a Kind 3
Two Pair 2
Jacks or Better 1
"""


def read(text, game=JACKS, **options):
    return read_chart(text, spot_of(game), **options)


def each(template, lines=LINES):
    return "\n".join(template.format(n=n, line=line) for n, line in enumerate(lines, start=1))


@pytest.mark.parametrize("case", cases(), ids=lambda case: f"{case['file']} {case['game']}")
def test_each_case_returns_its_figure_or_names_its_unclear_row(case):
    spot, text = spot_of(case["game"]), case_text(case["file"])
    if "error_names" in case:
        with pytest.raises(InputError, match=f"Row 3.*{case['error_names']}.*nearest phrase"):
            read_strictly(text, spot)
    else:
        reading = read_strictly(text, spot)
        returned = play_chart(reading.charts.charts[0], spot).chart_return
        assert float(returned) == pytest.approx(case["return"], abs=1e-9)
        assert not reading.warnings


@pytest.mark.parametrize(
    "text",
    [
        each("{n}. {line} (0.6207 to 0.6429)"),
        each("{n}) {line}\t1.25%\tAh Kh 2c 3d 9s"),
        each("{n} {line}"),
        "Play the first line that you have, always reading down from the top of this list\n"
        + each("  {n}. {line}"),
        each("{n} - {line}"),
        each("  • {line} (e.g. 9♠ 9♦)"),
        each("{n}. {line}, e.g. 10♠ J♠"),
        each("Rule {n}: {line} (K♥ Q♥)"),
        "[list=1]\n" + each("[*][b]{line}[/b]") + "\n[/list]",
        "Made hands\n" + each("{n}. {line}").replace("5.", "Pairs:\n5."),
        each("// {line}"),
        each("# {n}. {line}"),
        "/**\n" + each(" * {n}. **{line}**") + "\n */",
        "Rank,Hold,EV\n" + each('{n},"{line}",0.52'),
        each("{n};{line};0,52"),
        each("{n}.0\t\x1b[32m{line}\x1b[0m"),
        "| # | Hold | Example |\n|---|---|---|\n" + each("| {n} | {line} | 9-10-J-Q |"),
        "<h1>My card</h1><ol>" + each("<li><em>{line}</em>\n</li>") + "</ol>",
        "<table><tr><th>Hand<th>Return</tr>" + each("<tr><td>{line}</td><td>1.5</td></tr>"),
        "Jacks or Better\nPlay the highest line that fits.\n\n" + each("{line}").upper(),
        each("{n}. {line}") + "\n\nTerms\nHigh card: a jack, queen, king or ace.\nPat - complete",
        f"9/6 Jacks or Better\n{PAYTABLE}\nStrategy\n" + each("{n}. {line}"),
        each("{n}.\u00a0{line}  \r").replace(" to ", "  to "),
    ],
    ids=lambda text: text[:25],
)
def test_the_layout_of_a_chart_does_not_change_it(text):
    reading = read(text)
    assert not reading.questions
    assert not reading.warnings
    assert reading.charts == read(each("{line}")).charts


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_is_read_however_it_was_saved(encoding):
    assert (
        read(chart_text(each("• {line}\r").encode(encoding))).charts == read(each("{line}")).charts
    )


@pytest.mark.parametrize("template", ["{line}", "{n}. {line}", "- {line}", "| {n} | {line} |"])
@pytest.mark.parametrize("place", [0, 4, len(LINES)])
@pytest.mark.parametrize("odd", ["4 to a flush if you dare", "Stright flsh", "Aces up"])
def test_a_row_that_might_be_a_hold_is_asked_about_wherever_it_stands(template, place, odd):
    (asked,) = read(each(template, [*LINES[:place], odd, *LINES[place:]])).questions
    assert asked.number == place + 1
    assert asked.suggestions


def test_an_answer_is_read_in_its_rows_place():
    text = case_text("a-line-that-is-no-hold.txt")
    (asked,) = read(text).questions
    for answer in asked.suggestions:
        assert not read(text, answers={3: answer}).questions
    assert read(text, answers={3: "3 to a royal"}).rows[2].reading == "3 to a royal"
    assert len(read(text, answers={3: LEAVE_OUT}).charts.charts[0].lines) == 4
    assert read(text, answers={3: "still lucky"}).questions


def test_a_bare_draw_is_asked_about_only_in_a_chart_that_marks_gaps():
    assert not read("SF 4\nFlush 4\nSF 3").questions
    text = "SF 4 (7-Q high)\nFlush 4\nSF 4 i\nSF 3 any"
    (asked,) = read(text).questions
    no_gaps, any_gaps = (read(text, answers={1: x}).charts.charts[0] for x in asked.suggestions)
    deal = cards("5h 6h 7h 9h Kc")
    assert (no_gaps.play(deal).line, any_gaps.play(deal).line) == (1, 0)


def test_footnote_letters_are_warned_of_and_their_notes_are_asked_about():
    text = "1. 3 to a royal (1.28) A\n2. 4 to a flush (1.27)\n3. Suited QJ*"
    assert read(text).warnings == ("Footnotes were not followed: see rows 1 and 3.",)
    note = "\n\nA 4 to a flush beats 3 to a royal if the royal has a ten and an ace in it."
    assert "exception" in read(text + note).questions[0].question


def test_prose_and_holds_that_are_never_played_are_passed_over_with_a_warning():
    prose = "Suppose that you are dealt four to a flush and a low pair at the same time.\n"
    reading = read(prose + each("{n}. {line}") + "\nHands that are never played\n- Suited A-10")
    assert reading.charts == read(each("{line}")).charts
    assert [re.match(r"Row \d+", warning)[0] for warning in reading.warnings] == ["Row 1", "Row 10"]


def test_a_line_that_is_switched_off_by_a_comment_mark_is_asked_about():
    assert [row.number for row in read("Two pair\n#Low pair\n4 to a flush").questions] == [2]


def test_a_line_that_never_applies_is_kept_and_an_open_choice_is_said():
    spot = spot_of(JACKS)
    reading = checked(read("Pair or better\nLow pair\nOne high card"), spot)
    never, choice = reading.warnings
    assert re.match("Row 2.*never apply", never)
    assert re.match("Row 3.*better", choice)
    assert len(reading.charts.charts[0].lines) == 3
    assert reading.rows[2].example.hold.bit_count() == 1


@pytest.mark.parametrize(
    "headings",
    [
        ("0 deuces", "1 deuce", "2 deuces"),
        ("Deuces: 0", "Deuces = 1", "If you are dealt 2 deuces (4% of hands):"),
        ("## Holding no deuces", "## Holding 1 Deuce", "## Holding two deuces"),
        ("With no wild cards:", "With one wild card:", "With 2 wild cards:"),
    ],
)
def test_sections_may_rise_or_fall_and_a_count_of_deuces_may_be_a_line(headings):
    bodies = ("Pair", "3 to a royal\nDeuce", "4 to a royal\n2 deuces")
    parts = [f"{heading}\n{body}" for heading, body in zip(headings, bodies, strict=True)]
    rising, falling = (read("\n".join(order), DEUCES) for order in (parts, parts[::-1]))
    assert rising.charts == falling.charts
    assert [line.wilds for line in rising.charts.charts[0].lines][:5] == [0, 1, 1, 2, 2]
    deal = "2c 2d 2h 7s 9c"
    assert rising.charts.charts[0].hold(cards(deal)) == mask(deal, "2c 2d 2h")


def test_lines_above_the_only_heading_are_for_the_other_section():
    chart = read("Low pair\nWith the joker\n3 to a royal", JOKER).charts.charts[0]
    assert [line.wilds for line in chart.lines] == [0, 1]


def test_a_chart_with_no_sections_serves_each_with_a_warning():
    reading = read("Royal flush\nFour deuces\nFour of a kind", DEUCES)
    deal = "2c 2d 9h 9s 4c"
    assert reading.charts.charts[0].hold(cards(deal)) == mask(deal, "2c 2d 9h 9s")
    assert "no sections" in reading.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PAYTABLE.encode(), "paytable"),
        (re.sub(r" (\d+)", r"\t\1\t\1\t\1", PAYTABLE).encode(), "paytable"),
        (re.sub(r"(.*) (\d+)", r'"\1" = \2', PAYTABLE).encode(), "paytable"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
        (b"%PDF-1.7 and so on", "PDF"),
        (b"PK\x03\x04\0\0\0" + bytes(range(256)), "not a text file"),
        (b"Low pair\n" * 151, "at most 150 lines"),
        (b"Low pair\n" * 50_000, "at most 150 lines"),
        (b"x" * (MAX_BYTES + 1), "too long"),
        (b" \n", "no chart"),
        (b'{"name": "Jacks"}', "JSON"),
        (b"No deuces\nPair", "no wild cards"),
        (b"Level 1\nPair\nLevel 2\nPair", "played by one"),
        (b"Dear diary\n" * 40, "not a chart"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_chart_for_this_game_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(chart_text(content))


def test_any_jumble_of_a_charts_words_is_read_asked_about_or_refused():
    rng = random.Random(3)
    words = re.findall(r"\w+|\S", "".join(case_text(case["file"]) for case in cases()))
    words += [
        "no",
        "if",
        "with",
        "not",
        "any",
        "except",
        "type",
        "score",
        "[",
        "]",
        "+",
        "-",
        "/",
        "or",
        "better",
        "kicker",
        "gaps",
        "discard",
    ] * 9
    for _ in range(150):
        rows = (" ".join(rng.choices(words, k=rng.randint(1, 6))) for _ in range(3))
        try:
            reading = read("\n".join(("Low pair", *rows)), rng.choice((JACKS, DEUCES)))
        except InputError:
            continue
        for row in reading.rows:
            assert sum(map(bool, (row.reading, row.passed_over, row.question))) == 1
