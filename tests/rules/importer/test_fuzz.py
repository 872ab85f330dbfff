"""Whatever comes in: a clear error or a valid result, never a traceback or a silent change."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.importer.writers import EVERY_BET, FIVE_COINS, STYLES, WORDINGS, table, workbook
from trainer.errors import InputError
from trainer.rules.importer.read import read_bytes, read_text
from trainer.rules.importer.wording import read_wording
from trainer.rules.library import library_game, library_ids
from trainer.rules.lines import parse_line
from trainer.rules.paytable_file import from_toml, to_toml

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
games, styles = st.sampled_from(library_ids()).map(library_game), st.sampled_from(STYLES)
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
    if wording := read_wording(name):
        assert parse_line(wording.line.name) == wording.line
    try:
        line = parse_line(name)
    except InputError as error:
        assert "not a pay line" in str(error)
    else:
        assert parse_line(line.name) == line


@given(st.lists(pieces, max_size=60).map(" ".join) | st.text())
def test_any_text_gives_a_paytable_or_a_message(text):
    check(read_text, text)


@given(st.binary(max_size=200))
def test_any_bytes_give_a_paytable_or_a_message(data):
    check(read_bytes, data)


@given(texts | lists | games.map(to_toml), edits)
@settings(max_examples=120)
def test_a_damaged_paytable_gives_a_paytable_or_a_message(text, changes):
    for place, length, piece in changes:
        at = int(place * len(text))
        text = text[:at] + piece + text[at + length :]
    check(read_text, text)


@given(st.integers(4, len(BOOK)), st.binary(max_size=8))
@settings(max_examples=30)
def test_a_damaged_workbook_gives_a_paytable_or_a_message(at, junk):
    check(read_bytes, BOOK[:at] + junk + BOOK[at + len(junk) :])


@given(
    games, st.sampled_from(list(KINDS)), styles, st.integers(0, 13), st.sampled_from([1, 7, 2000])
)
@settings(max_examples=120)
def test_an_unknown_line_is_named_wherever_it_stands(game, kind, style, place, pay):
    rows = table(game, style)
    rows.insert(place, ("Blaze", [pay * bet for bet in range(1, 6)]))
    try:
        said = " ".join(read_text(KINDS[kind](rows)).warnings)
    except InputError as error:
        said = str(error)
    assert "Blaze" in said
