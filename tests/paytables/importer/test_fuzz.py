"""Whatever comes in: a clear error or a valid result, never a traceback or a silent change."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.paytables.importer.writers import (
    EVERY_BET,
    FIVE_COINS,
    STYLES,
    WORDINGS,
    table,
    workbook,
)
from trainer.errors import InputError
from trainer.paytables.file_format import from_toml, to_toml
from trainer.paytables.importer.likeness import plain_games
from trainer.paytables.importer.names import whole_name
from trainer.paytables.importer.read import read
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line

KINDS = EVERY_BET | FIVE_COINS
WORDS = sorted({word for names in WORDINGS.values() for name in names for word in name.split()})
MARKS = [
    *"\n\t,;|-/.:\"'()+*#=%$[]{} ",
    "[pays]",
    "coins",
    "wild",
    "for 1",
    "<td>",
    "0",
    "1e99",
    "٣",
]
pieces = st.sampled_from(WORDS + MARKS) | st.integers(-5, 5000).map(str) | st.text(max_size=3)
names = st.lists(pieces, max_size=7).map(" ".join)
games, styles = st.sampled_from(plain_games()), st.sampled_from(STYLES)
texts = st.builds(
    lambda g, kind, s: KINDS[kind](table(g, s)), games, st.sampled_from(list(KINDS)), styles
)
lists = games.map(lambda game: f"{game.family} {'/'.join(str(pays[0]) for pays in game.pays)}")
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), pieces), min_size=1, max_size=4)
BOOK = workbook([[name, *pays] for name, pays in table(library_game("bonus-poker-8-5"), 0)])


def check(read, source):
    try:
        game = read(source).game
    except InputError as error:
        assert str(error)
        assert "\n" not in str(error)
    else:
        assert from_toml(to_toml(game)) == game


@given(names)
@settings(max_examples=400)
def test_any_line_name_gives_a_line_that_can_be_written_down_or_none(name):
    if wording := whole_name(name):
        assert parse_line(wording.line.name) == wording.line
    try:
        line = parse_line(name)
    except InputError as error:
        assert "not a pay line" in str(error)
    else:
        assert parse_line(line.name) == line


@given(st.lists(pieces, max_size=60).map(" ".join) | st.text())
def test_any_text_gives_a_paytable_or_a_message(text):
    check(read, text)


@given(st.binary(max_size=200))
def test_any_bytes_give_a_paytable_or_a_message(data):
    check(read, data)


@given(texts | lists | games.map(to_toml), edits)
@settings(max_examples=120)
def test_a_damaged_paytable_gives_a_paytable_or_a_message(text, changes):
    for place, length, piece in changes:
        at = int(place * len(text))
        text = text[:at] + piece + text[at + length :]
    check(read, text)


@given(st.integers(4, len(BOOK)), st.binary(max_size=8))
@settings(max_examples=30)
def test_a_damaged_workbook_gives_a_paytable_or_a_message(at, junk):
    check(read, BOOK[:at] + junk + BOOK[at + len(junk) :])


@given(
    games, st.sampled_from(list(KINDS)), styles, st.integers(0, 13), st.sampled_from([1, 7, 2000])
)
@settings(max_examples=120)
def test_an_unknown_line_is_named_wherever_it_stands(game, kind, style, place, pay):
    rows = table(game, style)
    rows.insert(place, ("Blaze", [pay * bet for bet in range(1, 6)]))
    try:
        said = " ".join(read(KINDS[kind](rows)).warnings)
    except InputError as error:
        said = str(error)
    assert "Blaze" in said


ROWS = (
    "{name} {pay}", "{name}: {pay} coins (bonus hand)", "{pay} {name}", "{name}\t{pay}\tseen twice",
    "* {name} pays {pay}", "Note: {name} pays {pay} at max bet", "Bonus Poker {name} {pay}",
    "On this machine a {name} is worth {pay} coins, or so the glass by the door says.",
    "{name} ({pay})", "Title: {name} {pay}", "Total {name} {pay}", "Wild: {name} {pay}",
    "Hand\t{name}\t{pay}", "{name} - {pay} for 1 - Jacks or Better", "# {name} {pay}",
    "Game: {name} {pay}", "{name} bonus {pay}", "Nothing but {name} {pay}",
)  # fmt: skip


@given(
    games,
    st.sampled_from(sorted(set(KINDS) - {"html"})),
    st.sampled_from(ROWS),
    st.sampled_from(sorted(WORDINGS)),
    styles,
    st.sampled_from([37, 77, 373, 2023, 7777]),
    st.floats(0, 1),
    st.sampled_from(["", "\n"]),
)
@settings(max_examples=150)
def test_no_row_with_a_lines_name_and_a_number_vanishes_without_a_warning(
    game, kind, form, line, style, pay, place, gap
):
    rows = KINDS[kind](table(game, style)).split("\n")
    rows.insert(
        round(place * len(rows)), gap + form.format(name=WORDINGS[line][style], pay=pay) + gap
    )
    try:
        reading = read("\n".join(rows))
    except InputError as error:
        assume(str(pay) in str(error))  # A refusal for another reason shows nothing either way.
        return
    is_used = any(pay in pays for pays in reading.game.pays)
    assert is_used or str(pay) in " ".join(reading.warnings)
